"""From strokes to actions: taps, holds, menus and the pause."""
