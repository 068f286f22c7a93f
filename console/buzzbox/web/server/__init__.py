"""Runs the web process. It knows nothing of games: it guards, stamps and relays for the box."""
