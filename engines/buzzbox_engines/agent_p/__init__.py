"""`agent-p`."""
