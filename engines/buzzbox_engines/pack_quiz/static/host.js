// The host's page: marking a spoken answer, going on, and overruling what was typed.

import { CROSS, does, h, nameTag, phrase, t, TICK } from "/static/kit.js";

import { named, progress, quoted, withPupils } from "./parts.js";

/** @import { Child, Context } from "/static/kit.js" */
/** @import { Data, Desk, Ruling } from "./data.js" */

/** @type {(data: Data, context: Context) => Child} */
export function host(data, plain) {
  const { desk, asked } = data;
  if (!desk) return null;
  const context = withPupils(plain, (seat) => desk.pupils[seat]?.name);
  const { marks, skip, rulings } = desk;
  return [
    phrase("p.moment", moment(data, desk, context), { role: "status" }),
    h(
      "div.moves",
      {},
      marks
        ? [
            h("button.push.yes", does(marks[0]), TICK(), phrase("span", t("Correct"))),
            h("button.push.no", does(marks[1]), CROSS(), phrase("span", t("Wrong"))),
          ]
        : phrase("button.push.primary", t("Next"), skip ? does(skip) : { disabled: true }),
    ),
    asked?.answers.length
      ? h("div.given", {}, quoted("p", asked.text), quoted("b", asked.answers.join(" / ")))
      : null,
    rulings.length > 0 &&
      h(
        "ul.rulings",
        {},
        rulings.map((each) => ruling(each, context)),
      ),
    Object.keys(desk.pupils).length > 0 && pupils(desk, context),
  ];
}

/** @type {(data: Data, desk: Desk, context: Context) => string} */
function moment(data, { speaker, answered, playing }, { player }) {
  if (speaker) return t("{who} is answering", { who: player(speaker).name });
  if (!data.number) return t("The pupils are choosing their names");
  if (data.clock && data.style !== "buzz")
    return t("Answers: {count} of {all}", { count: answered, all: playing });
  return progress(data);
}

/** @type {(ruling: Ruling, context: Context) => Element} */
const ruling = ({ text, right, hidden, by, overrule, hide }, context) =>
  h(
    "li",
    { "data-key": overrule },
    right ? TICK({ "aria-label": t("Correct") }) : CROSS({ "aria-label": t("Wrong") }),
    h("div", {}, text && quoted("b", text), phrase("p.aside", named(by, context))),
    phrase("button", right ? t("Mark wrong") : t("Mark right"), does(overrule)),
    text && phrase("button.quiet", hidden ? t("Show") : t("Hide"), does(hide)),
  );

/** @type {(desk: Desk, context: Context) => Element} */
const pupils = (desk, { player }) =>
  h(
    "details.seated",
    {},
    phrase("summary", t("Who took which name")),
    Object.entries(desk.pupils).map(([seat, { move }]) =>
      h(
        "p",
        { "data-key": seat },
        nameTag(player(Number(seat))),
        phrase("button", t("Choose again"), does(move ?? "")),
      ),
    ),
  );
