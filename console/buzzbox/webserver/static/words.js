// Translations come with the page, keyed by the English sentence.
const words = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

export function t(sentence, values = {}) {
  const template = Object.hasOwn(words, sentence) ? words[sentence] : sentence;
  return template.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}
