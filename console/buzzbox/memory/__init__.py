"""What outlasts a game: scores, settings and wear. It has no disk, only a journal to tell."""
