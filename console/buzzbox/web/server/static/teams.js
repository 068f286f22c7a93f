// The teams: each has a name, a colour and an animal on a shield.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Player, Screen } from "./protocol.js" */
/** @typedef {{ number: number, name: string, colour: string }} Team */

const COLOURS = "#ff9d8f #7fd4ff #ffd866 #8fe8b0 #c9b2ff #ffb870 #ffa6d0 #6fe3d6".split(" ");
const SHIELD = "M50 3l43 9v42c0 22-20 36-43 44C27 90 7 76 7 54V12z";

/** @type {(x: number, y: number, radius?: number) => string} */
const dot = (x, y, radius = 4) => `M${x} ${y - radius}a${radius} ${radius} 0 1 0 .01 0z`;

// Fox, whale, bee, frog, owl, cat, rabbit and turtle. An outline within another is a hole.
const ANIMALS = [
  `M24 20l17 14h18l17-14 3 32-29 28-29-28z${dot(39, 50)}${dot(61, 50)}${dot(50, 69)}`,
  `M18 54c0-22 34-24 42-6 3 6 9 4 9-4l-8-12 11 4 11-5-6 14c0 18-12 27-33 27-16 0-26-6-26-18z
   ${dot(31, 53)}M38 33l-9-12 9 4 9-4z`,
  `M34 44a16 17 0 0 1 32 0zM33 49h34v8H33zM34 62h32c-2 9-8 13-12 14l-4 8-4-8c-4-1-10-5-12-14z
   M30 44C12 46 14 20 32 30zM70 44c18 2 16-24-2-14z`,
  `M25 43a12 12 0 1 1 21-8h8a12 12 0 1 1 21 8c14 16-3 31-25 31S11 59 25 43z
   ${dot(34, 35)}${dot(66, 35)}M33 55q17 17 34 0q-17 7-34 0z`,
  `M24 21l14 8h24l14-8v34a26 25 0 0 1-52 0z${dot(38, 46, 10)}${dot(62, 46, 10)}
   ${dot(38, 46)}${dot(62, 46)}M45 58h10l-5 10z`,
  `M25 21l16 13h18l16-13 3 33c0 15-13 22-28 22s-28-7-28-22z
   M38 43q8 7 0 14q-8-7 0-14zM62 43q8 7 0 14q-8-7 0-14zM45 61h10l-5 6z`,
  `M36 47C22 10 48 6 47 43h6C52 6 78 10 64 47c16 12 6 33-14 33S20 59 36 47z
   ${dot(42, 59, 3)}${dot(58, 59, 3)}M46 67h8l-4 5z`,
  `M18 56a25 27 0 0 1 50 0zM16 60h54l-4 13h-9v-7H30v7h-9z${dot(78, 49, 9)}${dot(80, 47, 2)}
   M43 37l9 6-3 9H37l-3-9z`,
];

/** @param {number} team */
export const teamColour = (team) => COLOURS[team - 1];

/** @type {(number: number, screen: Screen) => Team} */
export const teamOf = (number, { teams }) => ({
  number,
  name: teams[number - 1],
  colour: teamColour(number),
});

/**
 * The teams that these players are in, each with its members.
 * @type {(players: Player[], screen: Screen) => (Team & { members: Player[] })[]}
 */
export const inTeams = (players, screen) =>
  screen.teams
    .map((_, at) => teamOf(at + 1, screen))
    .map((each) => ({ ...each, members: players.filter(({ team }) => team === each.number) }))
    .filter(({ members }) => members.length > 0);

/** @param {number} team */
export const emblem = (team) =>
  h(
    "svg.team-emblem",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    h("path", { d: SHIELD, fill: teamColour(team), stroke: "#1b1640", "stroke-width": 5 }),
    h("path", { d: ANIMALS[team - 1], fill: "#1b1640", "fill-rule": "evenodd" }),
  );

/**
 * A team's emblem and name, and whatever follows them.
 * @type {(team: Team, ...more: Child[]) => Element}
 */
export const teamTag = ({ number, name, colour }, ...more) =>
  h(
    "span.name-tag",
    { style: { "--player": colour } },
    emblem(number),
    h("span.who", { dir: "auto" }, name),
    ...more,
  );
