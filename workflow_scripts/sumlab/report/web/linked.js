// The picked item, and its sentences in the text.
const items = [...document.querySelectorAll("#items > ol > li")];
const picked = () => items[Number(chosen("citance")) - 1] ?? items[firstPicked - 1];
const buttonOf = (item) => item.querySelector("button");
const marksOf = (item) => item.dataset.sentences.split(" ").filter(Boolean).map((k) => byId(`sentence-${k}`));
const isBeside = () => getComputedStyle(byId("items")).position === "sticky";

function drawPicked() {
  const item = picked();
  for (const each of items) {
    const button = buttonOf(each);
    button.ariaCurrent = each === item;
    // An item stays open once it was picked. If it closed, those below it would jump.
    button.ariaExpanded = each === item || button.ariaExpanded === "true";
  }
  for (const mark of document.querySelectorAll("#text .picked")) mark.classList.remove("picked");
  for (const mark of marksOf(item)) mark.classList.add("picked");
  const [own, list] = [buttonOf(item), byId("items")].map((each) => each.getBoundingClientRect());
  const isHidden = own.bottom <= list.top || own.top >= list.bottom;
  if (isBeside() && isHidden) byId("items").scrollTop = item.offsetTop - 100;
}

const showItsSentence = () => marksOf(picked())[0]?.scrollIntoView({ block: "center" });

function showEveryMark(more) {
  const hidden = more.parentElement.querySelectorAll("[hidden]");
  for (const button of hidden) button.hidden = false;
  hidden[0].focus();
  more.remove();
}

// Side by side, the other half follows a choice. One above the other, a mark leads to its item.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if (button.matches(".more")) return showEveryMark(button);
  choose({ citance: button.value });
  const isInText = byId("text").contains(button);
  if (isBeside() && !isInText) showItsSentence();
  if (!isBeside() && isInText) buttonOf(picked()).focus();
});

// An address that names an item leads to it, unless it also names a part of that item.
function land() {
  const target = byId(location.hash.slice(1));
  if (!chosen("citance") || target === picked() || marksOf(picked()).includes(target)) return;
  history.replaceState(null, "", addressOf({}));
  addEventListener("load", () => (isBeside() ? showItsSentence() : picked().scrollIntoView()));
}

if (items.length) {
  views.push(drawPicked);
  land();
}
