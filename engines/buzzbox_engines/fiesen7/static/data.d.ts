// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. */
export type Data = {
  phase: Phase;
  mode: string;
  flips: number;
  sitters: Sitter[];
  announced: number | null;
  top: TopCard | null;
  under: Card[];
  caller: number | null;
  choices: Choice[];
  cough: string | null;
  hint: Help | null;
  accusers: number[];
  replay: Counted[];
  slip: Slip | null;
  dispute: Dispute | null;
  void_reason: string | null;
  winners: number[];
};

/** Names what the game is doing now. */
export type Phase = "lead" | "flip" | "call" | "word" | "last_card" | "accused" | "confirm" | "review" | "void" | "recap" | "over";

/** Says how one player stands, and whose cards they follow. */
export type Sitter = {
  seat: number;
  cards: number;
  ahead: boolean;
  took: number;
  after: number;
  after_double: number | null;
};

/** Describes the top card. Its call is given only while it echoes, as it tells the count. */
export type TopCard = {
  seat: number;
  card: Card;
  said: string | null;
  silent: boolean;
  taps: number;
};

/** Names a kind of card. */
export type Card = "single" | "double" | "phone" | "double_phone" | "gun";

/** Holds something that may be said. With no action, it is picked with a key. */
export type Choice = {
  words: string;
  action: string | null;
};

/** Says whose turn it is and what the card counts as, when hints are on. */
export type Help = {
  seat: number;
  numbers: string;
};

/** Describes a card of a replay. It has no numbers until the replay has reached it. */
export type Counted = {
  seat: number;
  card: Card;
  numbers: string | null;
  noise: string | null;
  skipped: number | null;
};

/** Explains a fault: who made it, on which card, what was right, and what it cost. */
export type Slip = {
  seats: number[];
  why: Why;
  last: Counted;
  said: string | null;
  right: string;
  due: number;
  call_was_due: boolean;
  explanation: string;
  cost: string;
  fined: boolean;
};

/** Names the reason for a fault. */
export type Why = "miscount" | "wrong_sound" | "out_of_turn" | "hesitated" | "false_accusation";

/** Asks an accused player whether they made the right call. */
export type Dispute = {
  seat: number;
  card: Card;
  right: string;
  answers: string[];
};
