// The teacher's part: bring in a class, start a drill, watch it, and get the report.

import { $, h, on, patch } from "./dom.js";
import { sure } from "./host-asking.js";
import { t } from "./words.js";

export function classesCard(send) {
  let known = null;
  let imported = null; // a class to select, once the box lists it

  $("lesson").addEventListener("submit", (event) => {
    event.preventDefault();
    const { game, preset } = $("year").selectedOptions[0].dataset;
    const class_id = JSON.parse($("class").value);
    send({ type: "lesson", class_id, game, preset });
    $("now").scrollIntoView();
  });
  $("roster").addEventListener("submit", async (event) => {
    event.preventDefault();
    imported = $("roster").elements.name.value.trim();
    await importRoster($("roster"));
  });
  on($("classes"), "click", "[data-erase]", ({ dataset }) => erase(dataset.erase, dataset.name));
  on($("classes"), "click", "[data-print]", ({ dataset }) => print(dataset.print));

  return ({ classes, lessons, live }) => {
    const none = h("option", { value: "null", "data-key": "none" }, t("No class list"));
    patch(
      $("class"),
      classes.map(({ id, name }) =>
        h("option", { value: JSON.stringify(id), "data-key": id }, name),
      ),
      none,
    );
    patch(
      $("year"),
      lessons.map(({ game, preset, label }) =>
        h("option", { "data-game": game, "data-preset": preset }, label),
      ),
    );
    patch($("classes"), classes.map(entry));
    const chosen = known ? classes.find(({ name }) => name === imported) : classes[0];
    if (chosen) [$("class").value, imported] = [JSON.stringify(chosen.id), null];
    if (!known) $("adding").open = !classes.length;
    known = classes;
    $("watching").hidden = !live;
    patch($("live"), live?.map(progress));
  };
}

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
    h("a.button", { href: `${report}.html`, target: "_blank" }, t("Report")),
    h("button", { "data-print": `${report}.html` }, t("Print")),
    h("a.button", { href: `${report}.xlsx`, download: true }, t("Excel")),
    h("a.button", { href: `${report}.csv`, download: true }, t("CSV")),
    h("button.danger", { "data-erase": id, "data-name": name }, t("Erase")),
  );
}

function progress({ name, right, asked, last }) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("bdi", {}, name)),
    h(
      "td",
      {},
      h("progress", { max: asked || 1, value: right, "aria-hidden": "true" }),
      t("{right} of {asked}", { right, asked }),
    ),
    h("td", {}, last),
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
  for (const each of column.value.split(",")) if (each.trim()) query.append("column", each.trim());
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
    h("p", { dir: "auto" }, line.replace(/--(column|sheet|encoding)/g, field)),
  );
  patch($("said"), h("strong", {}, ok ? t("Done") : t("Not done")), lines);
  $("said").scrollIntoView({ block: "nearest" });
}
