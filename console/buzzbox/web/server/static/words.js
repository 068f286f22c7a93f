// The page's language. Its translations come with it, keyed by the English sentence.

const ISOLATED = /\u2068[^\u2069]*\u2069/g;
const RIGHT_TO_LEFT = /(?=\p{L})[\p{Script=Arabic}\p{Script=Hebrew}]/u;
const WIDE = /[\u3000-\u9fff\uac00-\ud7af\uff01-\uff60]/g;
const WORDED_ATTRIBUTES = ["aria-label", "label", "placeholder", "data-hint"];

const root = document.documentElement;
/** @type {(page: Document) => { digits: string, sentences: Record<string, string> }} */
const wordsOf = (page) => JSON.parse(page.getElementById("words")?.textContent ?? "");
const ownWording = wordingOf(document); // before any script has added to the page
let words = wordsOf(document);

/**
 * @param {string} sentence In English, and a literal, or it would not reach the translators.
 * @param {Record<string, string | number>} values
 */
export function t(sentence, values = {}) {
  const translated = Object.prototype.hasOwnProperty.call(words.sentences, sentence);
  const template = translated ? words.sentences[sentence] : sentence;
  return template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? figures(value) : isolated(value);
  });
}

/** @param {string | number} value */
export const figures = (value) =>
  String(value).replace(/\d/g, (digit) => words.digits[Number(digit)]);

/**
 * What was typed on a Persian, an Arabic or a Japanese keyboard, in the digits that we count in.
 * @param {string} text
 */
export const inWesternDigits = (text) =>
  text
    .normalize("NFKC")
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16));

/**
 * Keeps a name or a run of figures in its own order, and out of its sentence's.
 * @param {string} text
 */
export const isolated = (text) =>
  root.dir === "rtl" || RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;

/**
 * Takes out the unseen marks that `isolated` adds, from text that is to be stored.
 * @param {string} text
 */
export const withoutIsolates = (text) => text.replace(/[\u2068\u2069]/g, "");

/**
 * `dir="auto"` would go by the first letter, which may be a Latin name's.
 * @param {string} text
 */
export function directionOf(text) {
  const around = text.replace(ISOLATED, "");
  if (RIGHT_TO_LEFT.test(around)) return "rtl";
  return around === text || /\p{L}/u.test(around) ? "ltr" : root.dir;
}

/**
 * Roughly, in Latin letters.
 * @param {string} text
 */
export const widthOf = (text) =>
  text.replace(/\p{Cf}/gu, "").length + (text.match(WIDE)?.length ?? 0);

/** @param {string} lang */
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

/**
 * The text nodes and attributes that hold words, in the page's order.
 * @param {Document} page
 */
function wordingOf(page) {
  return [...page.querySelectorAll("title, body :not(noscript)")].flatMap((element) => [
    ...WORDED_ATTRIBUTES.flatMap((name) => element.getAttributeNode(name) ?? []),
    ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE),
  ]);
}
