// The switch that highlights checked numbers, and the panel that shows what lies behind one.

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

export function mountFacts() {
  const line = document.querySelector(".tb-checked");
  const page = line?.parentElement;
  if (!line || !page || mounted.has(line)) return;
  mounted.add(line);
  const toggle = /** @type {HTMLButtonElement} */ (line.querySelector("button"));
  const panel = /** @type {HTMLElement} */ (line.querySelector(".tb-fact-panel"));
  const [value, source] = panel.children;
  toggle.hidden = false;

  toggle.addEventListener("click", () => {
    const on = page.toggleAttribute("data-show-facts");
    toggle.setAttribute("aria-checked", `${on}`);
    panel.hidden = true;
    for (const fact of page.querySelectorAll("[data-fact]")) {
      // Typeset maths is hidden from screen readers, so the formula takes the focus for it.
      const stop = fact.closest(".katex") ?? fact;
      if (on) stop.setAttribute("tabindex", "0");
      else stop.removeAttribute("tabindex");
    }
  });

  /** @param {Event} event */
  function explain({ target, type }) {
    if (!page?.hasAttribute("data-show-facts") || !(target instanceof Element)) return;
    const formula = type === "focusin" && target.matches(".katex:focus-visible");
    const nearest = target.closest("[data-fact]");
    const facts = formula ? [...target.querySelectorAll("[data-fact]")] : nearest ? [nearest] : [];
    if (!facts.length) return;
    const all = (/** @type {string} */ name) => facts.map((fact) => fact.getAttribute(name));
    value.textContent = all("data-fact").join(", ");
    source.textContent = [...new Set(all("data-source"))].join(", ");
    panel.hidden = false;
  }
  for (const type of ["pointerover", "focusin", "click"]) page.addEventListener(type, explain);
  page.addEventListener("keydown", (event) => {
    if (event.key === "Escape") panel.hidden = true;
  });
}
