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

function goToSentence(position) {
  const sentence = byId(`sentence-${position}`);
  byId("paper").scrollIntoView({ block: "nearest" });
  byId("paper").scrollTop = sentence.offsetTop - 60;
  sentence.focus({ preventScroll: true });
}

// A line that has a place in the document is a link to it.
function lineOf(place, about, children) {
  if (place === undefined) return element("span", about, ...children);
  const link = element("a", { ...about, href: `#sentence-${place}` }, ...children);
  link.onclick = (event) => {
    event.preventDefault();
    goToSentence(place);
  };
  return link;
}

// A summary's `weak` has the scores of its least supported lines.
function showMatches(id, text, otherText, paper, summary = {}) {
  const { weak = {}, places = summary.sentences ?? [] } = summary;
  const theirs = new Set(pieces(otherText, paper).map(({ stem }) => stem));
  const marked = ({ piece, stem }) =>
    piece && stem !== undefined && theirs.has(stem) ? element("mark", {}, piece) : piece;
  const lines = text.split("\n").flatMap((line, at) => {
    const about = at in weak ? { className: "weak", title: `Support ${weak[at]}` } : {};
    return [at ? "\n" : "", lineOf(places[at], about, pieces(line, paper).map(marked))];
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

const withSeed = (summary, seed) => summary?.seeds?.[seed] ?? summary;

// A difference in the mean over seeds need not show in the first seed.
function seedOfWidestGap(a, b) {
  const mean = (summary) => summary?.mean ?? summary?.score ?? 0;
  const score = (summary, seed) => withSeed(summary, seed)?.score ?? 0;
  const gap = (seed) => (Math.sign(mean(a) - mean(b)) || 1) * (score(a, seed) - score(b, seed));
  return data.explorer.seeds.reduce((best, seed) => (gap(seed) > gap(best) ? seed : best));
}

// Returns the seed to show, from each slot's summary with its first seed.
function drawSeed(firsts) {
  const seeds = data.explorer.seeds.map((seed) => [`${seed}`]);
  const seed = fill("seed", [...seeds, ["apart", "where A and B differ most"]]);
  byId("seed").parentElement.hidden = !Object.values(firsts).some((summary) => summary?.seeds);
  return seed === "apart" ? seedOfWidestGap(firsts.A, firsts.B) : seed;
}

function drawColumn(slot, first, seed, reference, paper) {
  const summary = withSeed(first, seed);
  const { measure, scale } = data.explorer;
  const mean = first?.mean == null ? "" : `; the mean over seeds is ${shown(first.mean, scale)}`;
  byId(`column-${slot}`).hidden = !summary;
  byId(`${slot}-name`).textContent = byId(slot).value;
  byId(`${slot}-score`).textContent = summary?.score == null ? "" : `${measure} ${shown(summary.score, scale)}`;
  byId(`${slot}-length`).textContent = summary ? `(${counted(summary.words ?? 0, "word")})` : "";
  byId(`${slot}-seed`).textContent = first?.seeds ? `Seed ${seed}${mean}` : "";
  byId(`${slot}-summary`).dataset.empty = "This summary is empty.";
  showMatches(`${slot}-summary`, summaryText(summary, paper), reference, paper, summary);
  byId(`${slot}-lists`).replaceChildren(...Object.entries(summary?.lists ?? {}).flatMap(listOf));
  return summary;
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
  const reference = paper.references[labels.indexOf(label)];
  byId("reference").parentElement.hidden = labels.length < 2;
  const firsts = {};
  for (const slot of SLOTS) {
    const name = fill(slot, [["", "none"], ...names.map(withWhatItSaw)], usual[slot]);
    byId(slot).parentElement.hidden = !names.length;
    firsts[slot] = paper.summaries[name];
  }
  const seed = drawSeed(firsts);
  const summaries = {};
  for (const slot of SLOTS) summaries[slot] = drawColumn(slot, firsts[slot], seed, reference?.text ?? "", paper);
  const first = summaryText(summaries.A, paper);
  byId("reference-length").textContent = reference ? counted(reference.words, "word") : "";
  showMatches("reference-summary", reference?.text ?? "This document has no reference.", first, paper);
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

// The positions at which someone else starts to speak, if most sentences name their speaker.
function turnsOf(sentences) {
  const speakers = sentences.map((text) => text.match(/^([^:]{1,40}): /)?.[1]);
  if (2 * speakers.filter(Boolean).length <= sentences.length) return new Set();
  return new Set([...speakers.keys()].filter((at) => at && speakers[at] && speakers[at] !== speakers[at - 1]));
}

function drawPaper(paper, summaries, cited) {
  const turns = turnsOf(paper.sentences);
  const sentence = (text, position) => {
    const slots = SLOTS.filter((slot) => summaries[slot]?.sentences.includes(position));
    const span = element("span", { id: `sentence-${position}`, tabIndex: -1 }, text);
    span.dataset.slots = slots.join("");
    span.classList.toggle("gold", cited.gold.includes(position));
    span.classList.toggle("predicted", cited.predicted.includes(position));
    const heading = paper.headings[position];
    const badges = slots.map((slot) => element("b", { className: `badge slot-${slot}` }, slot));
    const source = paper.sources[position];
    const opening = source === undefined ? "" : element("h3", { className: "source" }, `Source ${source + 1}`);
    const turn = turns.has(position) ? element("div", { className: "turn" }) : "";
    return [opening, turn, heading ? element("h3", {}, heading) : "", ...badges, span, " "];
  };
  byId("paper").replaceChildren(...paper.sentences.flatMap(sentence));
  const place = JSON.stringify([paper.id, byId("query").value]);
  if (place !== scrolledFor) {
    const first = byId("paper").querySelector(".gold, .predicted, .badge");
    byId("paper").scrollTop = (first?.offsetTop ?? 0) - 60;
    scrolledFor = place;
  }
}

// A document that the page has no room for lies in a file of its own, which calls this.
function receive(paper) {
  Object.assign(explorable.get(paper.id), paper);
  redraw();
}

function load(paper) {
  const onerror = () => {
    paper.isLost = true;
    redraw();
  };
  paper.script ??= document.head.appendChild(element("script", { src: paper.file, onerror }));
}

// Why a document cannot be shown, if so.
function absence(id, paper) {
  if (!paper) return `This report has no document “${id}”. Pick another one above.`;
  if (paper.isLost) return `This document is in ${paper.file}, which does not lie beside the page.`;
  return paper.summaries ? "" : "Loading the document…";
}

function drawExplorer() {
  const { documents, parts, texts } = data.explorer;
  const label = (paper) => `${paper.id} (${parts[paper.part]}) ${paper.query || paper.title}`;
  const options = documents.map((paper) => [paper.id, label(paper)]);
  const asked = chosen("document");
  if (asked !== null && !explorable.has(asked)) options.unshift([asked, "none"]);
  const id = fill("document", options);
  const paper = explorable.get(id);
  if (paper?.file) load(paper);
  const reason = absence(id, paper);
  byId("absent").textContent = reason;
  byId("absent").hidden = !reason;
  byId("present").hidden = Boolean(reason);
  if (reason) return;
  Object.assign(paper, texts[paper.text]);
  byId("asked").hidden = !paper.query;
  byId("asked-text").textContent = paper.query;
  drawPaper(paper, drawSummaries(paper), drawCitance(paper));
}

if (data.explorer.documents.length) views.push(drawExplorer);
