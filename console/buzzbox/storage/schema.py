"""Lays out the database. Script N takes version N - 1 to version N, and is never edited."""

APPLICATION_ID = 0x425A4258  # "BZBX"

JOURNAL = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- the order of play: a Pi's date cannot be trusted
    game TEXT NOT NULL,
    rules INTEGER NOT NULL,
    seed TEXT NOT NULL,  -- it may not fit in 64 bits
    options TEXT NOT NULL,
    people TEXT NOT NULL,
    bots TEXT NOT NULL,
    level INTEGER NOT NULL,
    started TEXT NOT NULL
);
CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    game_id INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,  -- a pause goes back, so a number may come again
    event TEXT,
    facts TEXT NOT NULL
);
CREATE INDEX steps_of_a_game ON steps (game_id);
CREATE TABLE results (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    ending TEXT NOT NULL,
    winners TEXT,
    length_us INTEGER NOT NULL
);
CREATE TABLE scores (
    game_id INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,
    game TEXT NOT NULL,
    day TEXT NOT NULL,
    rank INTEGER NOT NULL,  -- the lowest is best: a time, or minus the points
    initials TEXT NOT NULL,
    PRIMARY KEY (game_id, seat)
);
CREATE INDEX best_ever ON scores (game, rank, game_id);
CREATE INDEX best_of_a_day ON scores (game, day, rank, game_id);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""

CLASSES = """
CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: a running game may still hold it
    class_id INTEGER NOT NULL REFERENCES classes,
    name TEXT NOT NULL,
    school_id TEXT,
    place INTEGER  -- in the roster. NULL once a newer roster has left them out
);
CREATE INDEX pupils_of_a_class ON pupils (class_id);
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY,  -- its game's, but it stays when the size cap takes that game
    class_id INTEGER NOT NULL REFERENCES classes,
    day TEXT NOT NULL
);
CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    pupil_id INTEGER NOT NULL REFERENCES pupils,
    lesson_id INTEGER NOT NULL REFERENCES lessons,
    kind TEXT NOT NULL,
    skill TEXT NOT NULL,
    shown TEXT NOT NULL,
    expected TEXT NOT NULL,
    said TEXT,
    grade TEXT NOT NULL,
    mistake TEXT,
    offered TEXT NOT NULL,
    took_us INTEGER NOT NULL
);
CREATE INDEX answers_of_a_pupil ON answers (pupil_id, skill);
CREATE INDEX answers_of_a_lesson ON answers (lesson_id);
"""

# From here on a step's number never comes again, and its event may say more: see `codec.py`.
STAND_INS = """
ALTER TABLE games ADD COLUMN stand_ins TEXT NOT NULL DEFAULT '[]';
"""

PACKS = """
CREATE TABLE papers (
    game_id INTEGER PRIMARY KEY REFERENCES games,
    pack TEXT NOT NULL,
    paper TEXT  -- the questions that it was dealt. NULL once the size cap has taken its replay
);
CREATE TABLE asked (fingerprint INTEGER PRIMARY KEY, turn INTEGER NOT NULL);
CREATE INDEX asked_in_turn ON asked (turn);
CREATE TABLE quizzes (  -- the games in which a class played a pack
    id INTEGER PRIMARY KEY REFERENCES games,
    class_id INTEGER NOT NULL REFERENCES classes,
    pack TEXT NOT NULL,
    day TEXT NOT NULL
);
CREATE TABLE quiz_questions (  -- these and the answers stay when the size cap takes the paper
    quiz_id INTEGER NOT NULL REFERENCES quizzes,
    number INTEGER NOT NULL,
    text TEXT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (quiz_id, number)
);
CREATE TABLE quiz_answers (
    quiz_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    pupil_id INTEGER NOT NULL REFERENCES pupils,
    said TEXT,  -- empty if it was spoken, and NULL if they gave no answer
    is_right INTEGER NOT NULL,
    took_us INTEGER,
    points INTEGER NOT NULL,
    PRIMARY KEY (quiz_id, number, pupil_id),
    FOREIGN KEY (quiz_id, number) REFERENCES quiz_questions
) WITHOUT ROWID;
CREATE INDEX quiz_answers_of_a_pupil ON quiz_answers (pupil_id);
"""

# How a pupil's name is said, if their class list tells. It is only spoken, and never shown.
READINGS = """
ALTER TABLE pupils ADD COLUMN reading TEXT;
"""

FINAL_SCORES = """
ALTER TABLE results ADD COLUMN scores TEXT;
"""

# A badge numbers the animal by which a child who cannot read finds their tablet.
# A lesson has a need if it was a follow-up, and an answer has the year whose numbers it used.
FOLLOW_UPS = """
ALTER TABLE pupils ADD COLUMN badge INTEGER;
UPDATE pupils SET badge = place;
ALTER TABLE lessons ADD COLUMN need TEXT;
ALTER TABLE answers ADD COLUMN year INTEGER;
ALTER TABLE answers ADD COLUMN is_ahead INTEGER;  -- of the lesson's year, for a fluent pupil
CREATE TABLE aliases (  -- how a class's list knew a pupil before a rename, a move or a merge
    id INTEGER PRIMARY KEY,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    class_id INTEGER REFERENCES classes ON DELETE SET NULL,
    name TEXT NOT NULL,
    school_id TEXT,
    merged_id INTEGER  -- the id of a second record of theirs, which old replays still hold
);
CREATE INDEX aliases_of_a_pupil ON aliases (pupil_id);
CREATE TABLE clocks (  -- whether each game's date can be believed. Earlier games have no row
    game_id INTEGER PRIMARY KEY,
    was_set INTEGER NOT NULL
);
"""

# A kiosk's totals. Plays while the clock was not set have an empty day, and the hour -1.
KIOSK_FIGURES = """
CREATE TABLE kiosk_plays (
    day TEXT NOT NULL,
    hour INTEGER NOT NULL,
    game TEXT NOT NULL,
    started INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    PRIMARY KEY (day, hour, game)
) WITHOUT ROWID;
CREATE TABLE kiosk_questions (
    pack TEXT NOT NULL,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,  -- the right one, since questions about pictures may share their words
    given INTEGER NOT NULL,
    correct INTEGER NOT NULL,
    PRIMARY KEY (pack, question, answer)
) WITHOUT ROWID;
"""

MIGRATIONS: tuple[str, ...] = (
    *(JOURNAL, CLASSES, STAND_INS, PACKS, READINGS, FINAL_SCORES, FOLLOW_UPS),
    KIOSK_FIGURES,
)
