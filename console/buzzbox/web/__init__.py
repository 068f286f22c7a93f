"""Serves the box's side of the pages. `buzzbox.web.server` is the other, in its own process."""
