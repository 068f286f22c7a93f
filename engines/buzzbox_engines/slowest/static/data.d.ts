// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. */
export type Data = {
  phase: Phase;
  attempt: number;
  round: number;
  rounds: number;
  racers: Racer[];
  names_a_key: boolean;
  key: Key | null;
  may_press: boolean;
  lanes: Lane[];
  band_us: number;
  void_reason: string | null;
  winners: number[];
};

/** Names what the game is doing now. */
export type Phase = "ready" | "decoy" | "go" | "verdict" | "times" | "void" | "resting" | "over";

/** Says how one player stands. */
export type Racer = {
  seat: number;
  lost: number;
  lives: number | null;
  early: boolean;
  wrong_key: boolean;
};

/** Names one of a seat's three keys. */
export type Key = "A" | "B" | "C";

/** Holds one player's part in a race. With no time, they were early or did not press. */
export type Lane = {
  seat: number;
  time_us: number | null;
  place: number | null;
  early: boolean;
  tied: boolean;
  lost: boolean;
};
