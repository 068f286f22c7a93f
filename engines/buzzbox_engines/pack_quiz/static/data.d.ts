// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. At most one of the last three is there. */
export type Data = {
  style: Style;
  style_name: string;
  lives: number;
  title: string;
  number: number;
  length: number;
  asked: Asked | null;
  clock: Clock | null;
  board: Board | null;
  contestant: Contestant | null;
  desk: Desk | null;
};

/** Names a way of playing a pack. Each is a preset of the same name. */
export type Style = "everyone" | "buzz" | "closest" | "last-one-out";

/** Holds as much of the question as has been shown. */
export type Asked = {
  kind: Kind;
  text: string;
  is_whole: boolean;
  width: number;
  choices: string[];
  tried: number[];
  media: string;
  points: number;
  seconds: number;
  answers: string[];
};

/** Names how a question is answered. */
export type Kind = "choice" | "text" | "number" | "spoken";

/** Holds the seconds that are left for an answer, and how many there were. */
export type Clock = {
  left: number;
  of: number;
};

/** Holds what the TV draws. */
export type Board = {
  phase: Phase;
  pack: string;
  left_out: number;
  pupils: Record<string, string | null>;
  unseated: number;
  answered: number;
  playing: number;
  roll: Chip[];
  unlisted: number;
  latest: number[] | null;
  answering: number | null;
  tied: Group;
  band_us: number;
  wrong: number | null;
  reveal: Reveal | null;
  rows: Row[];
  sides: number;
};

/** Names what the game is doing now. */
export type Phase = "naming" | "round" | "reading" | "open" | "closing" | "answering" | "owning" | "reveal" | "standings" | "over";

/** Holds one player in the roll along the foot of the TV. */
export type Chip = {
  seat: number;
  team: number;
  doing: Doing;
  points: number;
  gain: number;
  gap_us: number | null;
};

/** Names where one player is in this question. */
export type Doing = "thinking" | "answered" | "answering" | "right" | "wrong" | "out";

/** Holds the first few of some players, and how many there are. */
export type Group = {
  seats: number[];
  size: number;
};

/** Holds how a question went. */
export type Reveal = {
  replies: Reply[];
  other_replies: number;
  best: Group;
  best_us: number;
  losers: Group;
  slower_by_us: number | null;
  struck: boolean;
};

/** Holds one answer and who gave it. A guess has its miss, and its place on the number line. */
export type Reply = {
  text: string;
  right: boolean;
  hidden: boolean;
  by: Group;
  miss: string | null;
  along: number | null;
};

/** Holds one line of the standings: a team, or someone who plays alone. */
export type Row = {
  members: Group;
  team: number;
  score: number;
  change: number;
  place: number;
};

/** Holds what a player's phone draws. A move that cannot be made now is None. */
export type Contestant = {
  turn: Turn;
  points: number;
  said: string | null;
  answers: string[];
  may_buzz: boolean;
  answering: string | null;
  show: string | null;
  marks: [string, string] | null;
  result: Result | null;
  pupil: Pupil | null;
  names: Pupil[];
};

/** Names what a player can do now, or is waiting for. */
export type Turn = "naming" | "waiting" | "reading" | "answering" | "locked_in" | "too_late" | "buzzing" | "speaking" | "owning" | "marked" | "out";

/** Says what a question did for one player, and where that leaves their side. */
export type Result = {
  right: boolean;
  took_us: number | null;
  gain: number;
  struck: boolean;
  team: number;
  score: number;
  place: number;
  sides: number;
};

/** Holds a pupil's name, with the move that takes it or gives it up. */
export type Pupil = {
  name: string | null;
  move: string | null;
};

/** Holds what the host's page draws. */
export type Desk = {
  skip: string | null;
  speaker: number | null;
  marks: [string, string] | null;
  answered: number;
  playing: number;
  rulings: Ruling[];
  pupils: Record<string, Pupil>;
};

/** Holds an answer that the host may overrule, or hide from the TV. */
export type Ruling = {
  text: string;
  right: boolean;
  hidden: boolean;
  by: Group;
  overrule: string;
  hide: string;
};
