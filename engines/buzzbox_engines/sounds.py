"""Names the recordings that a view may ask for. `tools/sounds/` makes them."""

SILENCE = "silence"  # for a sound that only a piezo makes

EFFECTS = (
    *("go", "right", "wrong", "ding", "fanfare", "defeat", "pip", "join", "tick", "tap"),
    *("ask", "locked", "time-up", "jingle", "your-turn", "star", "try-again"),
    *("card", "shuffle", "cough", "two-coughs", "phone", "objection", "quack"),
    *("siren", "knock", "dog", "coins"),
    *("drum", "footsteps", "swish", "swords", "cut"),
    *("splash", "oars", "dice", "click", "shots"),
)

LOBBY_MUSIC, THINKING_MUSIC = "lobby", "thinking"
CLOCK = "clock"  # it tightens for `CLOCK_MS`, and does not repeat
CLOCK_MS = 5000
MUSIC = (LOBBY_MUSIC, THINKING_MUSIC, CLOCK)
