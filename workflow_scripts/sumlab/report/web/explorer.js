// One document, with its reference, its summaries and its cited sentences.
const SLOTS = ["A", "B", "C", "T"];
// As sumlab's own words: runs of letters and digits, or one character of a script without spaces.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const WORD = new RegExp(`([${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}])+)`, "u");
const scoresOf = (task) => data.scores.find((each) => each.task === task);
let scrolledFor;

// Splits a text into pieces. A word whose stem some reference has gets that stem's number.
function pieces(text, paper) {
  paper.stemOf ??= new Map(
    paper.stems.flatMap((forms, stem) => forms.split(" ").map((form) => [form, stem])),
  );
  const folded = (word) => word.normalize("NFKC").toLowerCase().replaceAll("ß", "ss");
  return text.split(WORD).map((piece) => ({ piece, stem: paper.stemOf.get(folded(piece)) }));
}

// `weak` has the scores of the least supported lines.
function showMatches(id, text, otherText, paper, weak = {}) {
  const theirs = new Set(pieces(otherText, paper).map(({ stem }) => stem));
  const marked = ({ piece, stem }) =>
    piece && stem !== undefined && theirs.has(stem) ? element("mark", {}, piece) : piece;
  const lines = text.split("\n").flatMap((line, at) => {
    const about = at in weak ? { className: "weak", title: `Support ${weak[at]}` } : {};
    return [at ? "\n" : "", element("span", about, ...pieces(line, paper).map(marked))];
  });
  byId(id).replaceChildren(...(text ? lines : []));
}

function summaryText(summary, paper) {
  return summary?.text ?? summary?.sentences.map((at) => paper.sentences[at]).join("\n") ?? "";
}

// What a metric lists with its score, such as the facts that a summary omits.
function listOf([name, texts]) {
  const heading = `${name[0].toUpperCase()}${name.slice(1).replaceAll("_", " ")}: ${texts.length || "none"}`;
  const items = texts.map((text) => element("li", { lang: byId("paper").lang }, text));
  return [element("b", {}, heading), element("ul", {}, ...items)];
}

function withWhatItSaw(name) {
  const saw = Object.hasOwn(data.explorer.saw, name) && data.explorer.saw[name];
  return [name, saw ? `${name} (${saw})` : name];
}

// Returns each slot's summary.
function drawSummaries(paper) {
  const scores = scoresOf("summarization");
  const ranked = [...new Set([...(scores?.systems ?? []), ...Object.keys(paper.summaries)])];
  const names = ranked.filter((name) => Object.hasOwn(paper.summaries, name));
  const others = names.filter((name) => !name.startsWith("topline"));
  const usual = { A: others[0], B: others[1], C: others[2], T: "topline" };
  const labels = paper.references.map(({ label }) => label);
  const human = labels.find((label) => label.startsWith("human"));
  const label = fill("reference", labels.map((each) => [each]), human);
  const reference = paper.references[labels.indexOf(label)]?.text;
  const summaries = {};
  for (const slot of SLOTS) {
    const name = fill(slot, [["", "none"], ...names.map(withWhatItSaw)], usual[slot]);
    summaries[slot] = paper.summaries[name];
    const score = summaries[slot]?.score;
    byId(`column-${slot}`).hidden = !names.length;
    byId(`${slot}-score`).textContent = score == null ? "" : `${data.explorer.measure} ${shown(score, data.explorer.scale)}`;
    byId(`${slot}-summary`).dataset.empty = name ? "This summary is empty." : "";
    showMatches(`${slot}-summary`, summaryText(summaries[slot], paper), reference ?? "", paper, summaries[slot]?.weak);
    byId(`${slot}-lists`).replaceChildren(...Object.entries(summaries[slot]?.lists ?? {}).flatMap(listOf));
  }
  const first = summaryText(summaries.A, paper);
  showMatches("reference-summary", reference ?? "This document has no reference.", first, paper);
  return summaries;
}

// Returns the gold and the predicted sentences of the chosen citance.
function drawCitance(paper) {
  const id = fill("query", paper.queries.map((query) => [query.id, query.text.slice(0, 60)]));
  const usual = scoresOf("linking")?.systems[0];
  const linker = fill("linker", Object.keys(paper.links).map((name) => [name]), usual);
  const query = paper.queries.find((each) => each.id === id);
  const links = paper.gold.filter(([queryId]) => queryId === id);
  const facets = [...new Set(links.flatMap(([, , facets]) => facets))].join(", ");
  for (const part of document.querySelectorAll(".linking")) part.hidden = !query;
  byId("citance").textContent = query ? query.text + (facets && ` (gold facets: ${facets})`) : "";
  byId("linked").textContent = linker ? `what the linker ${linker} predicts` : "no prediction";
  return {
    gold: links.flatMap(([, sentences]) => sentences),
    predicted: paper.links[linker]?.[id] ?? [],
  };
}

function drawPaper(paper, summaries, cited) {
  const sentence = (text, position) => {
    const slots = SLOTS.filter((slot) => summaries[slot]?.sentences.includes(position));
    const span = element("span", {}, text);
    span.dataset.slots = slots.join("");
    span.classList.toggle("gold", cited.gold.includes(position));
    span.classList.toggle("predicted", cited.predicted.includes(position));
    const heading = paper.headings[position];
    const badges = slots.map((slot) => element("b", { className: `badge slot-${slot}` }, slot));
    const source = paper.sources[position];
    const opening = source === undefined ? "" : element("h3", { className: "source" }, `Source ${source + 1}`);
    return [opening, heading ? element("h3", {}, heading) : "", ...badges, span, " "];
  };
  byId("paper").replaceChildren(...paper.sentences.flatMap(sentence));
  const place = JSON.stringify([paper.id, byId("query").value]);
  if (place !== scrolledFor) {
    const first = byId("paper").querySelector(".gold, .predicted, .badge");
    byId("paper").scrollTop = (first?.offsetTop ?? 0) - 60;
    scrolledFor = place;
  }
}

function drawExplorer() {
  const { documents, parts } = data.explorer;
  const label = (paper) => `${paper.id} (${parts[paper.part]}) ${paper.title}`;
  const id = fill("document", documents.map((paper) => [paper.id, label(paper)]));
  const paper = documents.find((each) => each.id === id);
  byId("asked").hidden = !paper.query;
  byId("asked-text").textContent = paper.query;
  drawPaper(paper, drawSummaries(paper), drawCitance(paper));
}

if (data.explorer.documents.length) views.push(drawExplorer);
