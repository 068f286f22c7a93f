// Made from scene.py by `make page-types`. Do not edit it.

/** Holds a language's code, and its name in itself. */
export type SpokenLanguage = {
  code: string;
  name: string;
};

/** Holds the languages of a visit on keys, and which is marked. */
export type Languages = {
  languages: SpokenLanguage[];
  at: number;
  has_a_key_each: boolean;
};

/** Holds a touch screen's buttons. Each comes with the id of what it does. */
export type TouchMenu = {
  step: "attract" | "dark" | "games" | "players" | "asking" | "paused" | "result";
  anywhere: string | null;
  games: [Cover, string][];
  players: [number[], string][];
  languages: [SpokenLanguage, string][];
  ways: (["go on" | "again" | "sign" | "games" | "stop", string])[];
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

/** Holds how one visitor did in a quiz, and what that earns them. */
export type ReportCard = {
  seat: number;
  marks: boolean[];
  score: string | null;
  title: string;
  reason: string;
  has_won: boolean;
};

/** Holds the result of a quiz, best first. */
export type ReportCards = {
  cards: ReportCard[];
};
