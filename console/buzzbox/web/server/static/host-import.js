// Bringing a class list in.

import { $, $select, field, h, patch } from "./dom.js";
import { ask } from "./host-asking.js";
import { directionOf, inWesternDigits, t } from "./words.js";

/** @import { HostPage } from "./protocol.js" */
/** @import { Answer } from "./host-asking.js" */

const ROSTER_FIELDS = ["name", "names", "file", "column", "sheet", "encoding"];

/** @returns {(page: HostPage) => void} */
export function importForm() {
  let first = true;
  /** @type {string | null} A class to select, once the box lists it. */
  let imported = null;

  $("roster").addEventListener("submit", async (event) => {
    event.preventDefault();
    imported = field("roster", "name").value.trim();
    await importRoster();
  });

  return ({ classes }) => {
    const chosen = classes.find(({ name }) => name === imported);
    if (chosen) [$select("class").value, imported] = [String(chosen.id), null];
    if (first) $("adding").toggleAttribute("open", !classes.length);
    first = false;
  };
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
