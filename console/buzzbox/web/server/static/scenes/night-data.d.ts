// Made from scene.py by `make page-types`. Do not edit it.

/** Counts down to what comes next. The page counts, and begins again when `take` changes. */
export type Clock = {
  take: number;
  seconds: number;
};

/** Holds a game on tonight's list, with the ids that switch it and that make it the next. */
export type Listed = {
  cover: Cover;
  form: string;
  is_on: boolean;
  is_next: boolean;
  toggle: string;
  play_next: string;
};

/** Introduces a game. One with no scene has no picture but its panel's `icon`. */
export type Cover = {
  id: string;
  title: string;
  pitch: string;
  fewest: number;
  most: number;
  icon: { text: string; rows: string[] } | null;
};

/** Holds tonight's list. Only those who may steer the night are offered its commands. */
export type Programme = {
  minutes: number;
  games: Listed[];
  votes: boolean;
  editing: boolean;
  may_steer: boolean;
  clock: Clock | null;
  edit: string;
  go_on: string;
  toggle_votes: string;
};

/** Holds a place in a bracket: who has reached it, and the places that lead to it. */
export type Bracket = {
  seat: number | null;
  sources: Bracket[];
  is_on: boolean;
};

/** Announces a match. A phone is told only when its owner plays. */
export type Call = {
  cover: Cover;
  ordinal: string;
  form: string;
  heats: number[][];
  everyone_plays: boolean;
  bracket: Bracket | null;
  turn: string | null;
  is_up: boolean;
};

/** Holds a line of the standings: a player, or a team with some of its members. */
export type Row = {
  place: number;
  name: string;
  team: number;
  seats: number[];
  points: number;
  gained: number;
};

/** Holds the leaders, and for a phone, its owner's row. */
export type Table = {
  rows: Row[];
  sides: number;
  mine: Row | null;
};

/** Holds how the night stands between two games. */
export type Standings = {
  table: Table;
  games_played: number;
  minutes: number;
  minutes_left: number;
};

/** Holds a game on the ballot. A phone is told of no vote but its owner's. */
export type Candidate = {
  cover: Cover;
  form: string;
  vote: string;
  key: Key;
  voters: number[];
};

/** Names one of a seat's three keys. */
export type Key = "A" | "B" | "C";

/** Holds the vote on the next game. */
export type Ballot = {
  candidates: Candidate[];
  clock: Clock;
  keys: number;
};

/** Holds an award, with what proves it. */
export type Prize = {
  award: Award;
  title: string;
  seats: number[];
  who: string;
  value: string;
  meaning: string;
  next_best: string | null;
};

/** Names something to be best at. */
export type Award = "quickest_hand" | "closest_call" | "longest_count";

/** Holds the end of the night. A phone is told only of its owner's prizes. */
export type Finale = {
  moment: "suspense" | "winner" | "award" | "over";
  verdict: string;
  table: Table;
  prizes: Prize[];
  leave: string | null;
};

/** Holds what the host's page shows from a night's first moment to its last. */
export type Desk = {
  programme: Programme;
  table: Table;
  minutes_left: number | null;
  skip: string | null;
  end: string;
};
