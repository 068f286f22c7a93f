"""Drives the lamps, the piezo and the OLED panels."""
