// A folded section opens when the address leads to it, and for printing.
function openTarget() {
  byId(location.hash.slice(1))?.querySelector(":scope > .fold")?.setAttribute("open", "");
}

document.addEventListener("click", ({ target }) => {
  // A link to where the address already points changes no hash.
  if (target.closest("a")?.hash === location.hash) openTarget();
});
addEventListener("hashchange", openTarget);
openTarget();

addEventListener("beforeprint", () => {
  const closed = [...document.querySelectorAll(".fold:not([open])")];
  for (const fold of closed) fold.open = true;
  addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
});
