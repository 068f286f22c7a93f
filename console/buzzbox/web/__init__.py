"""The box's side of the pages. `buzzbox.webserver` is the other, in a process of its own."""
