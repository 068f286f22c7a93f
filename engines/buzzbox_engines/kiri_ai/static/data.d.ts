// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. Every pair is left, then right. */
export type Data = {
  phase: Phase;
  classic: boolean;
  size: number;
  full_lives: number;
  round: number;
  last_round: number;
  fighters: Fighter[];
  exchanges: Exchange[];
  clashes: number;
  had_a_clean_hit: boolean;
  winners: number[];
  own: Own | null;
};

/** Names what the game is doing now. */
export type Phase = "placing" | "choosing" | "cards" | "moves" | "blows" | "over";

/** Holds what anyone may know of one samurai. */
export type Fighter = {
  seat: number;
  place: number;
  lives: number;
  stance: Stance | null;
  ready: boolean;
  announced: Card | null;
  locked: Card | null;
  spent: Card[];
  moves_first: boolean;
  wins_a_double_fall: boolean;
  may_start_on: number[];
};

/** Names a samurai's stance under `rules=stances`. */
export type Stance = "heaven" | "earth";

/** Names a card of either rule set. */
export type Card = "head" | "side" | "leg" | "block_high" | "block_side" | "block_low" | "move" | "lightning" | "dodge" | "step" | "rush" | "high" | "low" | "balanced" | "kesa" | "zan_tetsu" | "counter";

/** Holds a pair of cards that has been turned over. */
export type Exchange = {
  deeds: Deed[];
  distance: number;
  moves_second: number | null;
};

/** Says what one samurai's card did in a clash, or what it would do. */
export type Deed = {
  card: Card;
  steps: number;
  start: number;
  end: number;
  stance: Stance | null;
  needs: Stance | null;
  reach: number[];
  blow: Blow | null;
  lives_lost: number;
};

/** Names what came of an attack. */
export type Blow = "hit" | "double_hit" | "half_blocked" | "blocked" | "dodged" | "too_far" | "too_close" | "wrong_stance" | "parried" | "countered";

/** Holds what only one samurai's own page is told. */
export type Own = {
  side: number;
  hand: Held[];
  openings: Opening[];
  confirmed: Deed[];
  starts: Start[];
};

/** Holds one card of the viewer's hand, with each number of steps that it can be played for. */
export type Held = {
  card: Card;
  steps: number[];
  locked: boolean;
  spent: boolean;
};

/** Holds a choice of first card, and under `stances`, the second cards that may follow it. */
export type Opening = {
  first: Choice;
  seconds: Choice[];
};

/** Says what a card would do if the other samurai stood still, and how to confirm it. */
export type Choice = {
  slot: number;
  deed: Deed;
  action: string;
};

/** Holds one way to begin on seven spaces. */
export type Start = {
  stance: Stance;
  space: number;
  place: number;
  action: string;
  chosen: boolean;
};
