// The host's classes: bring one in, get its report, and erase it.

import { $, h, on, patch } from "./dom.js";
import { sure } from "./host-asking.js";
import { directionOf, inWesternDigits, t } from "./words.js";

export function classesCard() {
  let first = true;
  let imported = null; // a class to select, once the box lists it

  $("roster").addEventListener("submit", async (event) => {
    event.preventDefault();
    imported = $("roster").elements.name.value.trim();
    await importRoster($("roster"));
  });
  on($("classes"), "click", "[data-erase]", ({ dataset }) => erase(dataset.erase, dataset.name));
  on(document, "click", "[data-print]", ({ dataset }) => print(dataset.print));

  return ({ classes }) => {
    const option = (id, name) => h("option", { value: String(id), "data-key": String(id) }, name);
    patch(
      $("class"),
      classes.map(({ id, name }) => option(id, name)),
      option(null, t("No class list")),
    );
    patch($("classes"), classes.map(entry));
    const chosen = classes.find(({ name }) => name === imported);
    if (chosen) [$("class").value, imported] = [chosen.id, null];
    if (first) [$("adding").open, first] = [!classes.length, false];
  };
}

export const reportButtons = (id) => [
  h("a.button", { href: `/classes/${id}/report.html`, target: "_blank" }, t("Report")),
  h("button", { "data-print": `/classes/${id}/report.html` }, t("Print")),
];

function entry({ id, name, pupils }) {
  const report = `/classes/${id}/report`;
  return h(
    "li.class",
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
    h("button.danger", { "data-erase": id, "data-name": name }, t("Erase")),
  );
}

async function importRoster(form) {
  const { name, names, file, column, sheet, encoding } = form.elements;
  const [upload] = file.files;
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
  const answer = await post(`/classes?${query}`, upload ?? names.value);
  $("reading").open = !answer.ok;
  if (answer.ok) form.reset();
  tell(answer);
}

async function erase(id, name) {
  const question = t("Erase {name}, with every pupil's name and answers? This cannot be undone.", {
    name,
  });
  if (await sure(question, t("Erase"))) tell(await post(`/classes/${id}/forget`));
}

function print(address) {
  const report = open(address);
  report?.addEventListener("load", () => report.print());
}

async function post(address, body) {
  try {
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { ok: false, said: [t("The box did not answer. Try again.")] };
  }
}

function tell({ ok, said }) {
  $("said").classList.toggle("bad", !ok);
  // The importer names its command-line flags, which are fields here.
  const field = (_, flag) => `“${$("roster").elements[flag].labels[0].textContent}”`;
  const lines = said.map((line) =>
    h("p", { dir: directionOf(line) }, line.replace(/--(column|sheet|encoding)/g, field)),
  );
  patch($("said"), h("strong", {}, ok ? t("Done") : t("Not done")), lines);
  $("said").scrollIntoView({ block: "nearest" });
}
