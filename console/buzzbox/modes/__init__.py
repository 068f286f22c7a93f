"""What the box does between matches: a lobby, a kiosk, the service menu, signing a score."""
