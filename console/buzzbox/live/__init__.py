"""Tells the world outside what happens at the table: a file, MQTT and a WebSocket."""
