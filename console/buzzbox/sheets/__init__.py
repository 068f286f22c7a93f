"""Reads and writes CSV files and workbooks, for classes and for packs."""
