"""Keeps classes and their answers, reads class lists, and reports who needs help with what."""
