// The frame that Embed copies. Another site may strip scripts, so CSS alone gives it its height.

const NARROWEST = 280;
/** An embedded widget grows no wider than this. */
const WIDEST = 740;
const WIDTH_STEP = 30;
const FONT_SIZE = "15px";
const SPARE_HEIGHT = 24;
const HEIGHT_STEP = 40;

/** @param {HTMLElement} root @param {string} src */
export function embedSnippet(root, src) {
  const [[, first], ...steps] = heightSteps(root);
  let before = first;
  // Each term is nothing in a box narrower than its width, and the change in height in a wider one.
  const terms = steps.map(([width, height]) => {
    const change = height - before;
    before = height;
    return ` ${change < 0 ? "-" : "+"} clamp(0px, (100cqw - ${width}px) * 9999, ${Math.abs(change)}px)`;
  });
  const frame = Object.assign(document.createElement("iframe"), {
    src,
    title: root.getAttribute("aria-label"),
    height: Math.max(first, ...steps.map(([, height]) => height)),
    allow: "clipboard-write",
    loading: "lazy",
  });
  const height = `calc(${first}px${terms.join("")})`;
  frame.setAttribute("style", `display: block; width: 100%; height: ${height}; border: 0`);
  return `<div style="container-type: inline-size; width: 100%">${frame.outerHTML}</div>`;
}

/**
 * A widget lays itself out by its own width, so it can be tried at each before the next paint.
 * @param {HTMLElement} root
 * @returns {number[][]} Each width from which another height is needed, with that height.
 */
function heightSteps(root) {
  /** @param {number} width */
  function heightAt(width) {
    Object.assign(root.style, { width: `${width}px`, fontSize: FONT_SIZE });
    return root.offsetHeight + SPARE_HEIGHT;
  }

  /** @type {number[][]} */
  const steps = [];
  /** @param {number} from @param {number} to @param {number} first @param {number} last */
  function cover(from, to, first, last) {
    // Halving finds the very width at which columns come to stand side by side.
    if (to - from > WIDTH_STEP || (to - from > 1 && Math.abs(first - last) > HEIGHT_STEP)) {
      const middle = Math.round((from + to) / 2);
      const height = heightAt(middle);
      cover(from, middle, first, height);
      cover(middle, to, height, last);
      return;
    }
    const height = Math.ceil(Math.max(first, last) / HEIGHT_STEP) * HEIGHT_STEP;
    if (height !== steps.at(-1)?.[1]) steps.push([from, height]);
  }

  cover(NARROWEST, WIDEST, heightAt(NARROWEST), heightAt(WIDEST));
  root.removeAttribute("style");
  return steps;
}
