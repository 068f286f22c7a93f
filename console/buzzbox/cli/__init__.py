"""The `buzzbox` command. Heavy libraries are imported only by the command that needs them."""
