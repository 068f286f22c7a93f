"""Reads class lists, as teachers type them and as school systems export them."""
