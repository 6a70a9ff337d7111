// What Material for MkDocs leaves out for readers who use a keyboard or a screen reader.

const SCROLLERS = ".katex-display, .tb-scroll, .md-typeset__scrollwrap";

/** Safari gives a scrolling box no tab stop, so its hidden part needs a mouse. */
const overflow = new ResizeObserver((entries) => {
  const scrolls = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
  for (const [n, { target }] of entries.entries()) {
    if (scrolls[n]) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

export function mendTheme() {
  const search = document.querySelector(".md-search");
  const name = search?.querySelector("input")?.getAttribute("aria-label");
  if (name) search?.setAttribute("aria-label", name);
  document.querySelector(".md-progress")?.setAttribute("aria-hidden", "true");
  overflow.disconnect();
  for (const box of document.querySelectorAll(SCROLLERS)) overflow.observe(box);
}

// On a narrow screen the menu is off the page, and its button takes no focus. So it follows Tab.
document.addEventListener("focusin", ({ target }) => {
  const drawer = /** @type {HTMLInputElement | null} */ (document.getElementById("__drawer"));
  const button = document.querySelector(".md-header [for=__drawer]");
  if (!(target instanceof Element && target.matches(":focus-visible"))) return;
  const isInMenu = target.closest(".md-sidebar--primary") !== null;
  if (button?.getClientRects().length && drawer?.checked !== isInMenu) drawer?.click();
});
