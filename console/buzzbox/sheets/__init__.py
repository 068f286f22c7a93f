"""Turns CSV files and workbooks into rows of text, for class lists and for packs."""
