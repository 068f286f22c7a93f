// Made from scene.py by `make page-types`. Do not edit it.

/** Holds all that the scene draws. */
export type Data = {
  river: boolean;
  hard: boolean;
  guided: boolean;
  steps: number;
  round: number;
  rounds: number;
  moment: Moment;
  text: string;
  to_move: string | null;
  cast: (number | "P")[];
  things: (Thing | Kind)[];
  beast: Beast | null;
  chase: Chase | null;
  his_dice: Roll | null;
  rolls: Record<string, number>;
  hit: boolean;
  areas: Area[];
  parties: Party[];
  holder: number | "P";
  waiting_for: number[];
  choices: Choice[];
  own_card: number | null;
  onward: string | null;
  undo: string | null;
};

/** Names what a screen is about, so that the TV and phones can act it out. */
export type Moment = "opening" | "kayak" | "card" | "chase" | "loot" | "alone" | "scramble" | "roll" | "ranked" | "picking" | "picked" | "found_fake" | "found_rations" | "found_gem" | "aim" | "trade" | "shot" | "dodging" | "dodged" | "wound" | "heal" | "faking" | "faked" | "relic" | "sum" | "take_back" | "errand" | "over";

/** Names what can lie in an area. A panel has no colours, so keystones have three shapes. */
export type Thing = "map" | "gadget" | "round" | "square" | "peaked" | "stamina";

/** Names a kind of thing that P can take, in the order in which he wants them. */
export type Kind = "map" | "gadget" | "keystone" | "stamina";

/** Names a relic's animal, which gives it its power. */
export type Beast = "chameleon" | "snake" | "monkey" | "bird";

/** Records how far P paddled after the map's holder, and the stamina that it cost. */
export type Chase = {
  origin: number;
  target: number;
  reached: number;
  stamina: number;
  left: number;
};

/** Holds one roll of P's two dice. */
export type Roll = {
  d6: number;
  d4: number;
};

/** Holds what lies in an area, and while cards are chosen, what going there would mean. */
export type Area = {
  number: number;
  things: Thing[];
  in_words: string | null;
  marked: boolean;
  p_may_start: boolean;
  points: number;
  meeting_percent: number | null;
};

/** Says how a player or P stands. What the companion cannot know is None, or empty. */
export type Party = {
  who: number | "P";
  place: number | null;
  score: Score | null;
  leads: boolean;
  stamina: number | null;
  relics: Slot[][];
  spare: (Thing | Kind)[];
  gems: number;
  cap: number | null;
  lives: number | null;
  fake_maps: number;
  powers: Beast[];
  cards_out: number[];
};

/** Holds someone's points, and how many come from each source. */
export type Score = {
  total: number;
  relics: number;
  keystones: number;
  gems: number;
};

/** Holds one slot of a relic. Any keystone fits one of P's, so his have no shape. */
export type Slot = {
  shape: Thing | Kind;
  filled: boolean;
};

/** Holds one answer that the viewer may give. */
export type Choice = {
  action: string;
  name: string;
  value: number | string;
  points: number;
  needs: number | null;
};
