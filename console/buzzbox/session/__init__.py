"""The synchronous core. It has no clock or thread: feed it, advance it, read its display."""
