// The host's classes: bring one in, get its report, and erase it.

import { $, $select, field, h, on, patch } from "./dom.js";
import { ask, sure } from "./host-asking.js";
import { directionOf, inWesternDigits, t } from "./words.js";

/** @import { HostPage, SchoolClass } from "./protocol.js" */
/** @import { Answer } from "./host-asking.js" */

const ROSTER_FIELDS = ["name", "names", "file", "column", "sheet", "encoding"];

/** @returns {(page: HostPage) => void} */
export function classesCard() {
  let first = true;
  /** @type {string | null} A class to select, once the box lists it. */
  let imported = null;

  $("roster").addEventListener("submit", async (event) => {
    event.preventDefault();
    imported = field("roster", "name").value.trim();
    await importRoster();
  });
  on($("classes"), "click", "[data-erase]", ({ dataset }) => erase(dataset));
  on(document, "click", "[data-print]", ({ dataset }) => print(dataset.print));

  return ({ classes }) => {
    /** @type {(id: number | null, name: string) => Element} */
    const option = (id, name) => h("option", { value: String(id), "data-key": String(id) }, name);
    patch(
      $("class"),
      classes.map(({ id, name }) => option(id, name)),
      option(null, t("No class list")),
    );
    patch($("classes"), classes.map(entry));
    const chosen = classes.find(({ name }) => name === imported);
    if (chosen) [$select("class").value, imported] = [String(chosen.id), null];
    if (first) $("adding").toggleAttribute("open", !classes.length);
    first = false;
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

/** @param {SchoolClass} schoolClass */
function entry({ id, name, pupils }) {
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
    h("button.danger", { "data-erase": id, "data-name": name }, t("Erase")),
  );
}

async function importRoster() {
  const [name, names, file, column, sheet, encoding] = ROSTER_FIELDS.map((each) =>
    field("roster", each),
  );
  const upload = file.files?.[0];
  if (!upload && !names.value.trim())
    return tell({ ok: false, said: [t("Paste some names, or choose a file.")] });
  const query = new URLSearchParams({
    name: name.value.trim(),
    file: upload?.name ?? "pasted.txt",
  });
  for (const each of column.value.split(/[,،、，]/).map((part) => part.trim())) {
    if (each) query.append("column", /^\p{Nd}+$/u.test(each) ? inWesternDigits(each) : each);
  }
  if (upload && sheet.value.trim()) query.set("sheet", sheet.value.trim());
  if (upload && encoding.value.trim()) query.set("encoding", encoding.value.trim());
  const answer = await ask(`/classes?${query}`, { body: upload ?? names.value });
  $("reading").toggleAttribute("open", !answer.ok);
  if (answer.ok) name.form?.reset();
  tell(answer);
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
  // The importer names its command-line flags, which are fields here.
  /** @type {(match: string, flag: string) => string} */
  const label = (_, flag) => `“${field("roster", flag).labels?.[0].textContent}”`;
  const lines = said.map((line) =>
    h("p", { dir: directionOf(line) }, line.replace(/--(column|sheet|encoding)/g, label)),
  );
  patch($("said"), h("strong", {}, ok ? t("Done") : t("Not done")), lines);
  $("said").scrollIntoView({ block: "nearest" });
}
