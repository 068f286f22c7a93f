"""Runs a Raspberry Pi buzzer console. The command line is public; nothing importable here is."""
