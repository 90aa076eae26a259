// The table of each document's score under two systems.
const TASK_LABELS = { summarization: "Summaries", linking: "Cited sentences" };
const explorable = new Map(data.explorer.documents.map((paper) => [paper.id, paper]));

function scoreRows(scores, system, rival) {
  return scores.ids
    .map((id, row) => ({
      id,
      length: scores.lengths[row],
      system: scores.scores[system][row],
      rival: scores.scores[rival][row],
    }))
    .filter((row) => row.system !== null && row.rival !== null)
    .map((row) => ({ ...row, difference: row.system - row.rival }));
}

function sortButton(column, label, sortedBy, descending) {
  const isSorted = column === sortedBy;
  const arrow = isSorted ? (descending ? " ▾" : " ▴") : "";
  const button = element("button", { id: `sort-${column}` }, label + arrow);
  button.onclick = () => {
    choose({ sort: column, descending: Number(isSorted && !descending) }, "errors");
    byId(button.id).focus(); // drawing has replaced the button
  };
  const heading = element("th", { className: column === "id" ? "" : "number" }, button);
  if (isSorted) heading.ariaSort = descending ? "descending" : "ascending";
  return heading;
}

function documentLink(id, task, system, rival) {
  if (!explorable.has(id)) return id;
  const systems = task === "linking" ? { linker: system } : { A: system, B: rival, seed: "apart" };
  const choices = { document: id, ...systems };
  const link = element("a", { href: addressOf(choices, "explorer") }, id);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // for a new tab
    event.preventDefault();
    choose(choices, "explorer");
    byId("explorer").scrollIntoView();
    byId("document").focus({ preventScroll: true });
  };
  return link;
}

function documentCell(id, ...picked) {
  const query = explorable.get(id)?.query;
  const about = query ? [" ", element("span", { className: "note" }, query)] : [];
  return element("td", {}, documentLink(id, ...picked), ...about);
}

function tally(scores, rows, system, rival) {
  const sign = scores.lowerIsBetter ? -1 : 1;
  const count = (side) => rows.filter((row) => Math.sign(sign * row.difference) === side).length;
  const held = scores.ids.length;
  const sample = ` The page holds ${held} of ${scores.total} documents: the explorer's, and a sample.`;
  const hasUnlinked = explorable.size && rows.some((row) => !explorable.has(row.id));
  const unlinked = " The report has no room for the text of a document without a link.";
  return (
    `${scores.measure}, as the mean over seeds. To four decimals, ${system} beats ${rival} on ` +
    `${counted(count(1), "document")}, ties on ${count(0)} and loses on ${count(-1)}.` +
    `${held < scores.total ? sample : ""}${hasUnlinked ? unlinked : ""} ` +
    "The CSV file has every document and system."
  );
}

function drawDocumentScores() {
  const task = fill("task", data.scores.map(({ task }) => [task, TASK_LABELS[task]]));
  const scores = data.scores.find((each) => each.task === task);
  const names = scores.systems.map((name) => [name]);
  const system = fill("system", names);
  const rival = fill("rival", names, scores.systems[1]);
  const most = fill("rows", [["10"], ["100"], ["Infinity", "all"]]);
  const columns = { id: "Document", length: "Sentences", system, rival, difference: "Difference" };
  const sortedBy = Object.keys(columns).find((key) => key === chosen("sort")) ?? "difference";
  const descending = chosen("descending") === "1";
  const rows = scoreRows(scores, system, rival);
  rows.sort((a, b) => (a[sortedBy] > b[sortedBy]) - (a[sortedBy] < b[sortedBy]));
  if (descending) rows.reverse();

  const number = (text) => element("td", { className: "number" }, text);
  const line = (row) =>
    element(
      "tr",
      {},
      documentCell(row.id, task, system, rival),
      number(`${row.length}`),
      ...[row.system, row.rival, row.difference].map((value) => number(shown(value, scores.scale))),
    );
  const headings = Object.entries(columns).map(([key, label]) =>
    sortButton(key, label, sortedBy, descending),
  );
  byId("document-scores").tHead.replaceChildren(element("tr", {}, ...headings));
  byId("document-scores").tBodies[0].replaceChildren(...rows.slice(0, Number(most)).map(line));
  byId("tally").textContent = tally(scores, rows, system, rival);
  byId("document-scores-file").href = `tables/documents-${task}.csv`;
}

if (data.scores.length) views.push(drawDocumentScores);
