// The page's language. Its translations come with it, keyed by the English sentence.

const ISOLATED = /\u2068[^\u2069]*\u2069/g;
const RIGHT_TO_LEFT = /(?=\p{L})[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const WIDE = /[\u3000-\u9fff\uac00-\ud7af\uff01-\uff60]/g;
const WORDED_ATTRIBUTES = ["aria-label", "placeholder", "data-hint"];

const root = document.documentElement;
const wordsOf = (page) => JSON.parse(page.getElementById("words").textContent);
const ownWording = wordingOf(document); // before any script has added to the page
let words = wordsOf(document);

export function t(sentence, values = {}) {
  const translated = Object.prototype.hasOwnProperty.call(words.sentences, sentence);
  const template = translated ? words.sentences[sentence] : sentence;
  return template.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? figures(values[name]) : isolated(values[name]),
  );
}

export const figures = (value) => String(value).replace(/\d/g, (digit) => words.digits[digit]);

/** What was typed on a Persian, an Arabic or a Japanese keyboard, in the digits that we count in. */
export const inWesternDigits = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => digit.charCodeAt(0) % 16);

/** Keeps a name or a run of figures in its own order, and out of its sentence's. */
export const isolated = (text) =>
  root.dir === "rtl" || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;

/** `dir="auto"` would go by the first letter, which may be a Latin name's. */
export function directionOf(text) {
  const around = text.replace(ISOLATED, "");
  if (RIGHT_TO_LEFT.test(around)) return "rtl";
  return around === text || /\p{L}/u.test(around) ? "ltr" : root.dir;
}

/** Roughly, in Latin letters. */
export const widthOf = (text) =>
  text.replace(/\p{Cf}/gu, "").length + (text.match(WIDE)?.length ?? 0);

export const speaks = (lang) => lang === root.lang;

/** Takes the box's new language in place: a reload would end full screen, sound and typing. */
export async function changeLanguage() {
  const html = await (await fetch(location.pathname)).text();
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const wording = wordingOf(fresh);
  if (wording.length !== ownWording.length) return location.reload();
  wording.forEach((node, at) => (ownWording[at].nodeValue = node.nodeValue));
  words = wordsOf(fresh);
  ({ lang: root.lang, dir: root.dir } = fresh.documentElement);
}

/** The text nodes and attributes that hold words, in the page's order. */
function wordingOf(page) {
  return [...page.querySelectorAll("title, body :not(noscript)")].flatMap((element) => [
    ...WORDED_ATTRIBUTES.map((name) => element.getAttributeNode(name)).filter(Boolean),
    ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE),
  ]);
}
