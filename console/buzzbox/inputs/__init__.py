"""Sources of stamped edges."""
