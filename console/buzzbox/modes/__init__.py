"""Decides what the box does between matches: a lobby, a kiosk, the service menu or a signing."""
