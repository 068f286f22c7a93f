// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. Just one of the last three is there. */
export type Data = {
  phase: Phase;
  question: number;
  target: number;
  void_reason: string | null;
  studio: Studio | null;
  contestant: Contestant | null;
  controls: Controls | null;
};

/** Names what the game is doing now. */
export type Phase = "asking" | "armed" | "answering" | "marked" | "void" | "over";

/** Holds what the TV draws. */
export type Studio = {
  floor: Floor;
  host: number | null;
  leaders: Score[];
  crowd: Score[];
  lockouts: Lockout[];
};

/** Says who has just buzzed or been marked, for the TV and the host. */
export type Floor = {
  answering: number | null;
  passing_on: boolean;
  gap_us: number;
  tied: number[];
  band_us: number;
  clock: Clock | null;
  queue: Buzz[];
  queued: number;
  wrong: number[];
  news: News | null;
};

/** Holds the seconds that are left for an answer, and how many there were. */
export type Clock = {
  left: number;
  of: number;
};

/** Holds one press in the queue. */
export type Buzz = {
  seat: number;
  place: number;
  gap_us: number;
  tied: boolean;
};

/** Says what happened last, to whom, and what it did to their points. */
export type News = {
  what: Happening;
  seat: number | null;
  change: number;
};

/** Names something that the host or the answer clock has done. */
export type Happening = "right" | "wrong" | "out_of_time" | "passed" | "undone" | "adjusted" | "changed_team";

/** Says how a team stands, or someone who plays alone. */
export type Score = {
  team: number;
  members: number[];
  points: number;
  place: number;
  out: boolean;
};

/** Tells of an early press. A page counts `for_ms` from when it hears of a new `until_us`. */
export type Lockout = {
  seat: number;
  until_us: number;
  for_ms: number;
};

/** Holds what a player's phone draws. */
export type Contestant = {
  turn: Turn;
  score: Score;
  own_points: number;
  answering: number | null;
  buzz: Buzz | null;
  clock: Clock | null;
  lockout: Lockout | null;
  news: News | null;
};

/** Names where one player is in this question. */
export type Turn = "waiting" | "live" | "pressed" | "queued" | "answering" | "mate_buzzed" | "out" | "scored";

/** Holds what a host's phone draws. A move that cannot be made now is None. */
export type Controls = {
  floor: Floor;
  arm: string | null;
  right: string | null;
  wrong: string | null;
  skip: string | null;
  undo: string | null;
  undo_label: string;
  end: string | null;
  entries: Entry[];
};

/** Holds one line of the host's score sheet, with the moves that change it. */
export type Entry = {
  seat: number;
  points: number;
  team: number;
  add: string;
  deduct: string;
  change_team: string;
};
