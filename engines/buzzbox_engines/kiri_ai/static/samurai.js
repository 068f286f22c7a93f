// A samurai, as a jointed puppet that faces right. Its feet are at 0,0, and up is negative.

import { drawing } from "/static/kit.js";

/** @import { Attributes } from "/static/kit.js" */

/**
 * @typedef {[number, number]} Point
 * @typedef {object} Pose Knees and elbows find their own places. Angles are degrees, clockwise.
 * @property {Point} hip
 * @property {number} lean
 * @property {[number, number]} feet How far forward the back one is, and the front one.
 * @property {Point} grip
 * @property {number} blade
 * @property {number} [leap] How far the feet are off the ground.
 */

export const FRAME = "-100 -200 200 200";
const [LEG_BONE, ARM_BONE, SHOULDER, NECK, ANKLE] = [26, 22, 31, 40, 8];

/** @type {Record<string, Pose>} */
const POSES = {
  guard: { hip: [-2, -51], lean: 4, feet: [-25, 22], grip: [32, -66], blade: -42 },
  heaven: { hip: [-4, -55], lean: -3, feet: [-21, 16], grip: [36, -106], blade: -92 },
  earth: { hip: [-6, -41], lean: 12, feet: [-36, 27], grip: [26, -56], blade: 34 },
  forward: { hip: [4, -48], lean: 26, feet: [-38, 32], grip: [44, -58], blade: -52 },
  back: { hip: [-10, -54], lean: -14, feet: [-30, 24], grip: [20, -72], blade: -50, leap: 3 },
  head: { hip: [8, -48], lean: 12, feet: [-32, 40], grip: [56, -98], blade: -24 },
  side: { hip: [10, -41], lean: 18, feet: [-34, 44], grip: [60, -68], blade: -2 },
  leg: { hip: [6, -31], lean: 32, feet: [-40, 42], grip: [58, -40], blade: 13 },
  lightning: { hip: [14, -33], lean: 42, feet: [-32, 50], grip: [72, -52], blade: -12 },
  kesa: { hip: [8, -39], lean: 28, feet: [-36, 42], grip: [54, -52], blade: 32 },
  zan_tetsu: { hip: [10, -52], lean: 2, feet: [-30, 34], grip: [52, -104], blade: -52 },
  block_high: { hip: [-6, -45], lean: -6, feet: [-32, 24], grip: [36, -116], blade: -132 },
  block_side: { hip: [-8, -47], lean: -3, feet: [-32, 24], grip: [36, -58], blade: -86 },
  block_low: { hip: [-8, -43], lean: 10, feet: [-34, 22], grip: [38, -80], blade: 82 },
  counter: { hip: [-8, -45], lean: -6, feet: [-34, 26], grip: [32, -100], blade: 52 },
  dodge: { hip: [-16, -68], lean: -30, feet: [-14, 18], grip: [6, -88], blade: -30, leap: 26 },
  fumble: { hip: [0, -50], lean: 30, feet: [-32, 8], grip: [44, -54], blade: 42 },
  hit: { hip: [-14, -48], lean: -26, feet: [-28, 26], grip: [8, -70], blade: -48, leap: 4 },
  fallen: { hip: [34, -14], lean: -68, feet: [70, 80], grip: [18, -12], blade: 2 },
  victory: { hip: [-2, -58], lean: -6, feet: [-18, 17], grip: [34, -118], blade: -66 },
};

// A bone lies along x. The thigh's outline is left open, so that the knee shows no seam.
const FOOT = `<path fill="#fff8ec" d="M-8-4v10h24q0-8-12-10z"/>`;
const SHIN = `<path class="cloth" d="M0-13l20-2q4 15 0 30l-20-2a13 13 0 0 1 0-26z"/>`;
const THIGH = `<path class="cloth" d="M26 13L0 12a12 12 0 0 1 0-24l26-1"/>`;
const FOREARM = `<path fill="#4a4196" d="M0-6h20v12H0a6 6 0 0 1 0-12z"/>`;
const ARM = `<path class="cloth" d="M0-8l22-2q5 10 0 20L0 8a8 8 0 0 1 0-16z"/>`;

const TORSO = `
  <path class="scabbard" fill="#b8324f" d="M4-10l-58 14q-3 5 2 7l58-13z"/>
  <path fill="#4a4196" d="M-15-4q-8-20-2-36h32q9 16 1 36l7 17q-22 7-45 0z"/>
  <path fill="none" stroke="#ffc93c" stroke-width="2.5" d="M-15-28h31M-15-20h31M-16 6q16 4 33 0"/>
  <path fill="#fff8ec" d="M-17-11h35v9h-35z"/>`;

const FACES = {
  calm: `<path class="face calm" fill="none" stroke-width="3.4" d="M-1-22l9 4M22-22l-6 4M5-17v4M18-17v4M8-5h7"/>`,
  shout: `<path class="face shout" stroke-width="3.4" fill="#b8324f" d="M-1-22l9 4M22-22l-6 4M5-17v3M18-17v3M7-8h9q0 6-4 6t-5-6z"/>`,
  hurt: `<path class="face hurt" fill="none" stroke-width="3" d="M1-20l7 7m0-7l-7 7M14-20l7 7m0-7l-7 7M7-4q4-5 9 0"/>`,
  glad: `<path class="face glad" fill="none" stroke-width="3.4" d="M1-15q3-6 7 0M14-15q3-6 7 0M6-7q5 6 11 0"/>`,
};

/** @param {string} face */
const head = (face) => `
  <path class="cloth" d="M-20-32L-37 0q14 7 30 1l5-30z"/>
  <path fill="#ffd9b3" d="M-12-30h35q4 16-1 24t-17 8q-17-2-17-18z"/>
  <path fill="none" stroke-width="2.5" d="M-29-15q8 4 16 2M-33-7q10 4 20 2"/>
  ${face}
  <path class="cloth" d="M-23-29a24 24 0 0 1 48 0z"/>
  <path fill="#4a4196" d="M-24-32h49l8 8h-45l-3 8-12-4z"/>
  <path fill="#ffc93c" stroke-width="3" d="M12-33C-4-36-10-52-5-68c3 14 8 21 17 22c9-1 14-8 17-22c5 16-1 32-17 35z"/>
  <circle fill="#e8384f" stroke-width="3" cx="12" cy="-37" r="5"/>`;

const SWORD = `
  <path fill="#f2f7ff" stroke-width="3" d="M10-4q38 1 74-9q-2 8-10 10q-30 8-64 7z"/>
  <path fill="#b8324f" stroke-width="3" d="M-19-4h29v8h-29z"/>
  <path fill="#ffc93c" stroke-width="3" d="M9-9h5v18H9z"/>
  <path fill="#ffd9b3" stroke-width="3" d="M-15 0a6 6 0 1 1 0 .1zM-4 0a6 6 0 1 1 0 .1z"/>`;

/**
 * Each part's name and markup, from the back to the front.
 * @param {string} face
 */
const partsWith = (face) =>
  Object.entries({
    "far-forearm": FOREARM,
    "far-arm": ARM,
    "far-foot": FOOT,
    "far-shin": SHIN,
    "far-thigh": THIGH,
    "near-foot": FOOT,
    "near-shin": SHIN,
    "near-thigh": THIGH,
    torso: TORSO,
    head: head(face),
    "near-forearm": FOREARM,
    "near-arm": ARM,
    sword: SWORD,
  });

/** @param {string[]} parts */
const assembled = (parts) => drawing(FRAME, `<g class="inked">${parts.join("")}</g>`);

const PUPPET = assembled(
  partsWith(Object.values(FACES).join("")).map(
    ([name, markup]) => `<g class="part ${name}">${markup}</g>`,
  ),
);

/** @type {(from: Point, degrees: number, length: number) => Point} */
function along([x, y], degrees, length) {
  const radians = (degrees * Math.PI) / 180;
  return [x + length * Math.cos(radians), y + length * Math.sin(radians)];
}

/** @type {(at: Point, degrees: number, stretch?: number) => string} */
const placed = ([x, y], degrees, stretch = 1) =>
  `translate(${x.toFixed(1)}px,${y.toFixed(1)}px) rotate(${Math.round(degrees)}deg) scale(${stretch.toFixed(2)},1)`;

/**
 * Places two equal bones between two points. They bend to one side, or stretch if they must.
 * @type {(from: Point, to: Point, bone: number, bendsTo: 1 | -1) => string[]}
 */
function limb(from, to, bone, bendsTo) {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const half = Math.hypot(x, y) / 2;
  const length = Math.max(bone, half);
  const line = (Math.atan2(y, x) * 180) / Math.PI;
  const bend = (bendsTo * Math.acos(half / length) * 180) / Math.PI;
  const joint = along(from, line + bend, length);
  return [placed(from, line + bend, length / bone), placed(joint, line - bend, length / bone)];
}

/**
 * Gives each part's transform as a custom property, so that one pose flows into the next.
 * @param {Pose} pose
 */
function jointsOf({ hip, lean, feet, grip, blade, leap = 0 }) {
  const shoulder = along(hip, lean - 90, SHOULDER);
  /** @type {Record<string, string>} */
  const style = {
    "--torso": placed(hip, lean),
    "--head": placed(along(hip, lean - 90, NECK), lean < 0 ? lean : lean / 3),
    "--sword": placed(grip, blade),
  };
  ["near", "far"].forEach((which, far) => {
    /** @type {Point} */
    const ankle = [feet[far], -ANKLE - leap];
    const [thigh, shin] = limb([hip[0] + (far ? 5 : -5), hip[1]], ankle, LEG_BONE, -1);
    const hand = along(grip, blade, far ? 2 : -9);
    const [upper, fore] = limb(along(shoulder, lean, far ? 9 : -7), hand, ARM_BONE, 1);
    style[`--${which}-thigh`] = thigh;
    style[`--${which}-shin`] = shin;
    style[`--${which}-foot`] = placed(ankle, lean < -60 ? -70 : 0);
    style[`--${which}-arm`] = upper;
    style[`--${which}-forearm`] = fore;
  });
  return style;
}

/** @param {string} pose */
function faceOf(pose) {
  if (["hit", "fallen", "fumble"].includes(pose)) return "hurt";
  if (["victory", "dodge"].includes(pose)) return "glad";
  return POSES[pose].grip[0] > 50 ? "shout" : "calm";
}

/**
 * A samurai in the colour `--player`, who moves from one pose to the next.
 * @type {(pose: string, attributes?: Attributes) => Element}
 */
export const samurai = (pose, attributes = {}) =>
  PUPPET({
    ...attributes,
    is: { samurai: true },
    "data-pose": pose,
    "data-face": faceOf(pose),
    style: jointsOf(POSES[pose]),
  });

/** @type {Map<string, ReturnType<typeof drawing>>} */
const stills = new Map();

/**
 * A samurai who never moves, and so is cheap enough to draw on every card of a hand.
 * @type {(pose: string, attributes?: Attributes) => Element}
 */
export function still(pose, attributes = {}) {
  const made = stills.get(pose) ?? frozenIn(pose);
  stills.set(pose, made);
  return made({ ...attributes, is: { samurai: true }, "data-face": faceOf(pose) });
}

/** @param {string} pose */
function frozenIn(pose) {
  const joints = jointsOf(POSES[pose]);
  return assembled(
    partsWith(FACES[faceOf(pose)]).map(([name, markup]) => {
      const transform = joints[`--${name}`].replace(/px|deg/g, ""); // the attribute takes no units
      return markup.replace(/<(path|circle)/g, `<$1 transform="${transform}"`);
    }),
  );
}
