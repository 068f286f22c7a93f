// The desks along the front of the stage, best first, and the crowd for whom there are none.

import { badge, colourOf, CROWN, figures, h, phrase, t } from "/static/kit.js";

import { ARMS_UP, CROSS, PADLOCK, SHOULDERS } from "./art.js";
import { emblem, inPoints, sideName, signed, teamColour } from "./words.js";

/** @import { Context } from "/static/kit.js" */
/** @import { Data, Score, Studio } from "./data.js" */

const STAGE_EMS = 51;
const CROWD_EMS = 11;
const DESK_EMS = 9;
const TEAM_DESK_EMS = 12.5;
const TEAM_MATE_EMS = 1.9;
const FACES_IN_THE_CROWD = 12;
const MOST_LAMPS = 10; // a further target is a bar

/** @type {(data: Data, studio: Studio, locked: number[], context: Context) => Element} */
export function scoreboard({ phase, target }, { floor, leaders, crowd }, locked, context) {
  const { news, answering } = floor;
  const roomEms = (STAGE_EMS - (crowd.length ? CROWD_EMS : 0)) / leaders.length;
  const everyone = [...leaders, ...crowd];
  const someoneTrails = everyone.some(({ place }) => place > 1);

  /** @param {number} seat */
  function person(seat) {
    const [player, cheering] = [context.player(seat), phase === "marked" && seat === answering];
    return h(
      "div.person",
      { "data-key": seat, style: colourOf(player), is: { cheering } },
      cheering ? ARMS_UP() : SHOULDERS(),
      badge(player),
      locked.includes(seat) && PADLOCK({ is: { padlock: true } }),
    );
  }

  /** @param {Score} score */
  function desk(score) {
    const { team, members, points, place, out } = score;
    const name = team ? `team ${team}` : `seat ${members[0]}`;
    const ems = Math.min(
      Math.max(team ? TEAM_DESK_EMS : DESK_EMS, (members.length + 1) * TEAM_MATE_EMS),
      roomEms,
    );
    const narrow = ems < TEAM_DESK_EMS;
    const change = news?.seat && members.includes(news.seat) ? news.change : 0;
    const lit = answering !== null && members.includes(answering);
    const colour = team ? teamColour(team) : context.player(members[0]).colour;
    const leads = place === 1 && someoneTrails && points > 0;
    return h(
      "li.desk",
      {
        "data-key": name,
        "data-move": name,
        is: { out, lit, team, narrow },
        style: { "--side": colour, "inline-size": `${ems}em` },
      },
      people(members, Math.floor(ems / TEAM_MATE_EMS), person),
      h(
        "div.front",
        {},
        h(
          "span.who",
          { dir: "auto" },
          team > 0 && !narrow && emblem(team),
          sideName(score, context),
        ),
        h(
          "div.display",
          { is: { "with-lamps": target > 0 } },
          leads && CROWN({ is: { crown: true }, "aria-label": t("In the lead") }),
          h("b.points", { "data-key": points, dir: "ltr" }, inPoints(points)),
          target > 0 && progress(points, target),
        ),
      ),
      out && CROSS({ is: { stamp: true }, "aria-label": t("Wrong answer") }),
      change !== 0 &&
        h("b.change", { "data-key": points, dir: "ltr", is: { loss: change < 0 } }, signed(change)),
    );
  }
  return h("ol.desks", {}, leaders.map(desk), crowd.length > 0 && theRest(crowd, context));
}

/**
 * Those behind a desk. If they do not all fit, the last place counts the rest.
 * @type {(seats: number[], room: number, person: (seat: number) => Element) => Element}
 */
function people(seats, room, person) {
  const shown = seats.length > room ? seats.slice(0, room - 1) : seats;
  const more = seats.length - shown.length;
  return h(
    "div.people",
    {},
    shown.map(person),
    more > 0 && h("b.others", { dir: "ltr" }, `+${figures(more)}`),
  );
}

/**
 * A row of lamps, one for each point that it takes to win.
 * @type {(points: number, target: number) => Element}
 */
const progress = (points, target) =>
  h("div.lamps", {
    dir: "ltr",
    style: {
      "--lit": `${(100 * Math.min(Math.max(points, 0), target)) / target}%`,
      "--lamps": target > MOST_LAMPS ? 1 : target,
    },
  });

/** @type {(crowd: Score[], context: Context) => Element} */
function theRest(crowd, { player }) {
  const seats = crowd.flatMap(({ members }) => members);
  const [most, fewest] = [crowd[0].points, crowd[crowd.length - 1].points];
  const points =
    most === fewest
      ? t("Points: {points}", { points: inPoints(most) })
      : t("Points: {fewest} to {most}", { fewest: inPoints(fewest), most: inPoints(most) });
  return h(
    "li.crowd",
    {},
    h(
      "div.faces",
      {},
      seats.slice(0, FACES_IN_THE_CROWD).map((seat) => badge(player(seat), { "data-key": seat })),
    ),
    h(
      "div.front",
      {},
      phrase("b", t("and {count} more", { count: seats.length })),
      phrase("p", points),
    ),
  );
}
