"""The box with nobody to look after it. Like the table, it has no clock or thread."""
