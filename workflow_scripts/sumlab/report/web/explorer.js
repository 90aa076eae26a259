// Documents' text enters the page through textContent alone, so markup in it stays text.
const byId = (id) => document.getElementById(id);
const documents = JSON.parse(byId("documents").textContent);
const current = () => documents[byId("document").selectedIndex];

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function fill(id, options, preferred) {
  const select = byId(id);
  const wanted = [select.value, preferred];
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  select.value = wanted.find((value) => options.some(([own]) => own === value)) ?? options[0]?.[0];
}

function showDocument() {
  const paper = current();
  const names = (systems) => Object.keys(systems).map((name) => [name, name]);
  fill("query", paper.queries.map((query) => [query.id, query.text.slice(0, 60)]));
  fill("linker", names(paper.links), "sumlab");
  fill("left", names(paper.summaries), "sumlab" in paper.summaries ? "sumlab" : "lead");
  fill("right", names(paper.summaries), "topline");
  for (const part of document.querySelectorAll(".linking")) part.hidden = !paper.queries.length;
  const references = paper.references.map((own) => `${own.kind} reference ${own.annotator}`);
  const human = references.find((label) => label.startsWith("human"));
  fill("reference", references.map((label) => [label, label]), human);
  showChoice();
}

function showChoice() {
  const paper = current();
  const query = paper.queries[byId("query").selectedIndex];
  const gold = paper.gold.filter((link) => link.query_id === query?.id);
  const marker = query ? byId("linker").value : byId("left").value;
  const marked = query ? paper.links[marker]?.[query.id] : paper.summaries[marker]?.sentences;
  const facets = [...new Set(gold.flatMap((link) => link.facets))].join(", ");
  byId("citance").textContent = query ? query.text + (facets && ` (gold facets: ${facets})`) : "";
  byId("marked").textContent = `chosen by ${marker}`;
  byId("paper").replaceChildren(
    ...paper.sentences.flatMap((text, position) => {
      const sentence = element("span", text);
      sentence.classList.toggle("gold", gold.some((link) => link.sentences.includes(position)));
      sentence.classList.toggle("predicted", marked?.includes(position) ?? false);
      const opens = position === 0 || paper.sections[position] !== paper.sections[position - 1];
      return [opens ? element("h3", paper.sections[position]) : "", sentence, " "];
    }),
  );
  byId("paper").scrollTop = (byId("paper").querySelector(".gold, .predicted")?.offsetTop ?? 0) - 60;
  const reference = paper.references[byId("reference").selectedIndex];
  byId("reference-summary").textContent = reference?.text ?? "This document has no reference.";
  for (const side of ["left", "right"]) {
    byId(`${side}-summary`).textContent = paper.summaries[byId(side).value]?.text ?? "";
  }
}

fill("document", documents.map((paper) => [paper.id, `${paper.id} ${paper.title}`]));
byId("document").addEventListener("change", showDocument);
for (const id of ["query", "linker", "reference", "left", "right"]) {
  byId(id).addEventListener("change", showChoice);
}
showDocument();
