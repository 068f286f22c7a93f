"""Lets `python -m buzzbox` run the command."""

from buzzbox.cli.main import main

main()
