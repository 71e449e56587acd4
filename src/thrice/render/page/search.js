// What a query matches, and the words that show why.

const REASON_BEFORE = 40;
const REASON_AFTER = 90;

// Reviewers and readers differ in their quotation marks, and the page shows no backticks.
const tidy = (text) => text.replace(/[\u2018\u2019]/g, "'").replace(/["`\u201c\u201d]/g, "").replace(/\s+/g, " ").trim();

// A term is a word, or a phrase within quotation marks or backticks. "#123" is also a PR or an issue.
function termsOf(query) {
  const straight = query.replace(/[\u201c\u201d]/g, '"').replace(/[\u2018\u2019]/g, "'");
  const parts = straight.match(/"[^"]+"|`[^`]+`|'[^']+'(?!\S)|\S+/g) ?? [];
  const texts = parts.map((part) => tidy(part).replace(/^'+|'+$|^\.\/(?=.)/g, "")).filter(Boolean);
  return texts.map((text) => {
    const reference = Number(/^#(\d+)$/.exec(text)?.[1]);
    const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return { text, reference, pattern: new RegExp(reference ? `${literal}(?!\\d)` : literal, "i") };
  });
}

function wordsOf(finding) {
  finding.words ??= tidy([...finding.item.children].map((part) => part.textContent).join(" "));
  return finding.words;
}

function findingHas(finding, term) {
  return (
    term.pattern.test(wordsOf(finding)) ||
    term.reference === finding.pr ||
    term.text === finding.item.querySelector("a")?.href
  );
}

function partsOf(row) {
  row.parts ??= [
    ...all("[data-searched]", row.node).map((part) => ({
      name: part.dataset.searched,
      words: tidy((part.querySelector("pre") ?? part).textContent),
    })),
    ...(row.issue ? [{ name: "issue", words: `#${row.issue}` }] : []),
  ];
  return row.parts;
}

function marked(words, term) {
  const found = term.pattern.exec(words);
  if (!found) return [element("mark", {}, term.reference ? `PR ${term.reference}` : "its link")];
  const end = found.index + found[0].length;
  const start = Math.max(0, found.index - REASON_BEFORE);
  const before = words.slice(start, found.index);
  const after = words.slice(end, end + REASON_AFTER);
  return [
    start ? `\u2026${before.replace(/^\S* /, "")}` : before,
    element("mark", {}, found[0]),
    end + REASON_AFTER < words.length ? `${after.replace(/ \S*$/, "")}\u2026` : after,
  ];
}

// Each term must be in the topic's own words or in one and the same finding. Null if there is no match.
function match(row, findings, terms) {
  if (!terms.length) return { findings };
  const partWith = (term) => partsOf(row).find((part) => term.pattern.test(part.words));
  const rest = terms.filter((term) => !partWith(term));
  if (!rest.length) {
    const part = partWith(terms[0]);
    const isOnTheRow = part.name === "name" || part.name === "id";
    const reason = isOnTheRow ? [`Matches its ${part.name}`] : [`Matches its ${part.name}: `, ...marked(part.words, terms[0])];
    return { findings, reason };
  }
  const found = findings.filter((finding) => rest.every((term) => findingHas(finding, term)));
  if (!found.length) return null;
  const place = found[0].item.querySelector("small > samp")?.textContent ?? "";
  const words = rest[0].pattern.test(place) ? place : wordsOf(found[0]);
  return { findings: found, reason: [`Matches ${plural(found.length, "finding")}: `, ...marked(words, rest[0])] };
}
