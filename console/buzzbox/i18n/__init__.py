"""Translates what the box says, and prepares text in any script for display."""
