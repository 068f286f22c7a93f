"""What happens between games: joining, choosing and setting up."""
