// Every choice lives in the URL, and the page is drawn from there alone. So Back, a reload and a
// copied link all show the same thing. Users' text enters the page only as text nodes.
const byId = (id) => document.getElementById(id);
const chosen = (name) => new URLSearchParams(location.search).get(name);
const views = [];

function redraw() {
  for (const draw of views) draw();
}

// `place` is the id of what a copied link should land on.
function addressOf(choices, place = "") {
  const url = Object.assign(new URL(location), { hash: place });
  for (const [name, value] of Object.entries(choices)) url.searchParams.set(name, value);
  return url;
}

// Back undoes one choice.
function choose(choices, place) {
  history.pushState(null, "", addressOf(choices, place));
  redraw();
}

// In points, where the measure is a share.
const shown = (value, scale) => (scale * value).toFixed(scale > 1 ? 1 : 3).replace(/^-(?=[0.]+$)/, "");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Gives a menu its [value, label] options, and returns the value that it then shows.
function fill(id, options, usual) {
  const menu = byId(id);
  const key = JSON.stringify(options);
  // Replacing the options of an open menu would close it.
  if (menu.filledWith !== key) {
    menu.replaceChildren(...options.map(([value, label]) => new Option(label ?? value, value)));
    menu.filledWith = key;
  }
  const values = options.map(([value]) => value);
  menu.value = [chosen(id), usual, values[0]].find((value) => values.includes(value));
  return menu.value;
}

document.addEventListener("change", ({ target }) => {
  const value = target.type === "checkbox" ? Number(target.checked) : target.value;
  choose({ [target.id]: value }, target.closest("section")?.id);
});
addEventListener("pageshow", redraw);
addEventListener("popstate", redraw);
