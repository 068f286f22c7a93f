// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. */
export type Data = {
  phase: Phase;
  kind: Kind;
  has_a_class: boolean;
  to_come: number;
  goal: Goal | null;
  seated: Seated[];
  next_badge: number | null;
  played: number[];
  progress: Progress | null;
  lives: number;
  task: Task | null;
  ends: [number, number] | null;
  multiples: Record<string, number>;
  void_reason: string | null;
  teams: Team[];
  ranking: Ranked[];
};

/** Names what the game is doing now. */
export type Phase = "handover" | "play" | "result" | "over";

/** Names a kind of question. */
export type Kind = "count" | "missing" | "dots" | "spot" | "bounce" | "fizz";

/** Holds the stars that everyone has won, and how many they need. */
export type Goal = {
  stars: number;
  needed: number;
};

/** Says who is at a seat. With no class there is no name, and the player's own is used. */
export type Seated = {
  seat: number;
  name: string | null | null;
  badge: number | null;
  here: boolean;
  called: boolean;
};

/** Says how a pupil is doing, which only their own seat is told. */
export type Progress = {
  stars: number;
  misses: number;
  finished: boolean;
  done: number;
  quota: number;
  has_improved: boolean;
  badge: number | null;
};

/** Holds the question on a screen. */
export type Task = {
  id: number;
  whose: number | null;
  mine: boolean;
  input_mode: InputMode;
  things: Things | null;
  numbers: (number | string | null)[];
  step: number | null;
  choices: (number | string)[];
  beat: number;
  taps: number;
  pressed: boolean;
  mark: Mark | null;
  repeat: string | null;
  read_here: boolean;
};

/** Names the way in which an answer is given. */
export type InputMode = "keys" | "taps" | "lights" | "buzz";

/** Holds things to count. `variety` picks which creature or fruit they are. */
export type Things = {
  pattern: string;
  trays: Tray[];
  variety: number;
  touched: number[];
  touches: string[];
};

/** Holds a die, a ten-frame or a field, with each thing's corner in the order of counting. */
export type Tray = {
  width: number;
  height: number;
  places: [number, number][];
};

/** Holds the right answer, once it may be shown. */
export type Mark = {
  right: boolean;
  answer: number | string;
  slip: number | null;
  hops: Hops | null;
};

/** Holds a number line, and the numbers on it that lead to the right one. */
export type Hops = {
  numbers: number[];
  path: number[];
};

/** Holds a team's share of right answers. */
export type Team = {
  number: number;
  percent: number;
  seats: number[];
};

/** Holds one line of the ranking. */
export type Ranked = {
  seat: number;
  place: number;
  misses: number;
  mean_us: number;
};
