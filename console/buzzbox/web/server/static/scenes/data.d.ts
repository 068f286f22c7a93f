// Made from scenes.py by `make page-types`. Do not edit it.

/** Introduces a game. One with no scene has no picture but its panel's `icon`. */
export type Cover = {
  id: string;
  title: string;
  pitch: string;
  fewest: number;
  most: number;
  icon: { text: string; rows: string[] } | null;
};

/** Holds a rule card. Its `picture` is one of the `rulePictures` of the game's scene. */
export type Rule = {
  picture: string;
  words: string;
};

/** Holds a game in the lobby, with the ids of its entry in the menu and of its Start. */
export type Offer = {
  cover: Cover;
  entry: string;
  start: string;
  needs: string | null;
  bots: number;
  cards: Rule[];
};

/** Holds the ids of the night's entries in the lobby's menu. */
export type NightOffer = {
  entry: string;
  lengths: [number, string][];
  resume: string | null;
};

/** Holds the games on offer. The screen's menu says which of them is open. */
export type Lobby = {
  games: Offer[];
  night: NightOffer | null;
  rules: string;
  leave: string;
  back: string;
  teams: string[];
};

/** Announces a game, to those who are about to play it or must wait for it to end. */
export type Title = {
  cover: Cover;
  countdown: number | null;
  note: string | null;
};

/** Holds the games that a kiosk shows under its owner's name. */
export type Welcome = {
  covers: Cover[];
};

/** Says which game is paused, and which player asked. */
export type Pause = {
  cover: Cover;
  by: number | null;
  host_has_gone: boolean;
  cards: Rule[];
  rules: string;
  is_a_lesson: boolean;
};

/** Says whether a player knows a game, or with None, that they have yet to say. */
export type Answer = {
  seat: number;
  knows: boolean | null;
};

/** Asks who is new to a game. Only those who may still answer have the ids to do so. */
export type Question = {
  cover: Cover;
  seconds: number | null;
  answers: Answer[];
  own: boolean | null;
  learn: string | null;
  skip: string | null;
};

/** Holds a game's rule cards, and which of them a kiosk is showing. */
export type Teaching = {
  cover: Cover;
  cards: Rule[];
  at: number;
};

/** Holds how a game ended. Practice has no placings. */
export type Results = {
  cover: Cover;
  headline: string;
  placings: Placing[];
  winners: (number | string)[];
  unlisted: number;
  teams: Record<string, number>;
  points: Record<string, number> | null;
};

/** Holds where someone finished. Those who tie, or are in one team, share a place. */
export type Placing = {
  who: number | string;
  place: number;
  score: string | null;
  figure: number | null;
};

/** Holds a high score that is being signed. Only its signer is told the last two. */
export type Signature = {
  seat: number;
  contest: string | null;
  score: string;
  place: number | null;
  initials: string;
  suggestion: string;
  problem: string | null;
};
