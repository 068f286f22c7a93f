"""The box's side of the pages. `buzzbox.web.server` is the other, in a process of its own."""
