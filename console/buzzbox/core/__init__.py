"""From raw edges to clean strokes in stamp order."""
