// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. */
export type Data = {
  turn: number;
  turns: number;
  turn_is_done: boolean;
  deck: number;
  sandbox: Card[];
  prices: [number, number][];
  seven_points: number | null;
  kinds: Card[];
  traders: Trader[];
  moves: Move[];
  raid: Raid | null;
  void_reason: string | null;
  own: Own | null;
  finale: LastShipping[];
  winners: number[];
};

/** Names a spice or an action card. */
export type Card = "chili" | "sansho" | "citrus" | "sesame" | "poppy" | "nori" | "ginger" | "rainbow" | "poli" | "dog" | "boss";

/** Says how one player stands. */
export type Trader = {
  seat: number;
  points: number;
  hand_size: number;
  shipments: Shipment[];
};

/** Holds cards that score together. */
export type Shipment = {
  cards: Card[];
  points: number;
};

/** Records something that a player did, so that the pages can act it out. */
export type Move = {
  kind: "swap" | "ship" | "taste" | "clash" | "rob_hand" | "rob_shipment";
  seat: number;
  cards: (Card | null)[];
  other: number | null;
  place: number | null;
  points: number;
  number: number;
  turn: number;
};

/** Holds what this viewer is shown of a raid. */
export type Raid = {
  user: number;
  card: Card;
  loud: boolean;
  stage: Stage;
  awaited: boolean;
  wasted: boolean;
  victim: number | null;
  tied: boolean;
  reactions: Reaction[];
};

/** Names how far a raid has got. */
export type Stage = "laid" | "racing" | "void" | "times" | "seizing";

/** Holds how quickly one player answered a raid. With no time, they never did. */
export type Reaction = {
  seat: number;
  time_us: number | null;
  gap_us: number;
};

/** Holds what only a player's own phone has. Gestures are chords, so none is here. */
export type Own = {
  hand: Holding[];
  seven: Shipping | null;
  end_turn: string | null;
  still_here: string | null;
  locked: boolean;
  fumbled: Card | null;
  waits: boolean;
  before_raids: boolean;
  peek: Peek | null;
  loot: Loot | null;
};

/** Holds the cards of one name in the viewer's hand, and all that can be done with them now. */
export type Holding = {
  card: Card;
  copies: number;
  swaps: (string | null)[];
  ships: Shipping[];
  taste: string | null;
  peeks: [number, string][];
  announce: string | null;
  sneak: string | null;
};

/** Offers one way to ship. */
export type Shipping = {
  shipment: Shipment;
  action: string;
};

/** Holds the hand that ginger has shown. */
export type Peek = {
  seat: number;
  cards: Card[];
  done: string;
};

/** Offers the three ways to rob the victim. */
export type Loot = {
  at_random: string;
  names: [Card, string][];
  openings: Opening[];
};

/** Offers one card of one of the victim's shipments. */
export type Opening = {
  card: Card;
  points_lost: number;
  action: string;
};

/** Holds what one hand scored when the deck ran out. */
export type LastShipping = {
  seat: number;
  points_before: number;
  points: number;
  shipments: Shipment[];
  left: Card[];
};
