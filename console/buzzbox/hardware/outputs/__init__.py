"""Drives the lamps, the piezo and the OLED panels. docs/architecture.md says how to add a kind."""
