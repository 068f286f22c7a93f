// The host's classes: open one, get its report, and erase it.

import { $, h, on, patch } from "./dom.js";
import { ask, sure } from "./host-asking.js";
import { pupilsPanel, recountAnswers } from "./host-pupils.js";
import { directionOf, t } from "./words.js";

/** @import { HostPage, SchoolClass } from "./protocol.js" */
/** @import { Answer } from "./host-asking.js" */
/** @import { Panel } from "./host-pupils.js" */

/** @returns {(page: HostPage) => void} */
export function classesCard() {
  /** @type {SchoolClass[]} */
  let listed = [];
  let answered = "";
  const draw = () =>
    patch(
      $("classes"),
      listed.map((each) => entry(each, pupilsOf(each, listed))),
    );
  const pupilsOf = pupilsPanel(draw);
  on($("classes"), "click", "[data-erase]", ({ dataset }) => erase(dataset));
  on(document, "click", "[data-print]", ({ dataset }) => print(dataset.print));

  return ({ classes, live }) => {
    const counts = String(live?.map(({ asked }) => asked));
    if (counts !== answered) recountAnswers();
    answered = counts;
    /** @type {(id: number | null, name: string) => Element} */
    const option = (id, name) => h("option", { value: String(id), "data-key": String(id) }, name);
    patch(
      $("class"),
      classes.map(({ id, name }) => option(id, name)),
      option(null, t("No class list")),
    );
    listed = classes;
    draw();
  };
}

/** @param {number} id */
export const reportButtons = (id) => [
  h("a.button", { href: `/classes/${id}/report.html`, target: "_blank" }, t("Report")),
  h("button", { "data-print": `/classes/${id}/report.html` }, t("Print")),
];

/** @param {number} id */
export const answersLink = (id) =>
  h("a.button", { href: `/classes/${id}/answers.xlsx`, download: true }, t("Quiz answers"));

/**
 * @param {SchoolClass} schoolClass
 * @param {Panel} panel That of its pupils.
 */
function entry({ id, name, pupils }, [opener, body]) {
  const report = `/classes/${id}/report`;
  return h(
    "li",
    { "data-key": id },
    h(
      "p",
      {},
      h("strong", { dir: "auto" }, name),
      h("small", {}, t("Pupils: {pupils}", { pupils })),
    ),
    reportButtons(id),
    h("a.button", { href: `${report}.xlsx`, download: true }, "Excel"),
    h("a.button", { href: `${report}.csv`, download: true }, "CSV"),
    answersLink(id),
    h("button", { "data-reimport": name }, t("Import a newer list")),
    opener,
    h("button.danger", { "data-erase": id, "data-name": name }, t("Erase the class")),
    body,
  );
}

/** @param {DOMStringMap} dataset That of the class's Erase button. */
async function erase({ erase: id, name = "" }) {
  const question = t("Erase {name}, with every pupil's name and answers? This cannot be undone.", {
    name,
  });
  if (await sure(question, t("Erase"))) tell(await ask(`/classes/${id}/forget`));
}

/** @param {string | undefined} address */
function print(address) {
  const report = open(address);
  report?.addEventListener("load", () => report.print());
}

/** @param {Answer} answer */
function tell({ ok, said }) {
  $("said").classList.toggle("bad", !ok);
  const lines = said.map((line) => h("p", { dir: directionOf(line) }, line));
  patch($("said"), h("strong", {}, ok ? t("Done") : t("Not done")), lines);
  $("said").scrollIntoView({ block: "nearest" });
}
