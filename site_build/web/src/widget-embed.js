// The frame that Embed copies. Another site may strip scripts, so CSS alone gives it its height.

const PHONE_SCREEN = 480;
const PHONE_WIDTHS = [300, 340, 400, 460];
// A widget is often tallest just before its columns stand side by side.
const OTHER_WIDTHS = [460, 510, 560, 736];
const FONT_SIZE = "15px";
const SPARE_HEIGHT = 24;

/** @param {HTMLElement} root @param {string} src */
export function embedSnippet(root, src) {
  const [phone, other] = [PHONE_WIDTHS, OTHER_WIDTHS].map((widths) => tallest(root, widths));
  // The middle term is huge on one side of the phone's width and negative on the other.
  const step = `(${PHONE_SCREEN}px - 100vw) * ${phone > other ? 9999 : -9999}`;
  const height = `clamp(${Math.min(phone, other)}px, ${step}, ${Math.max(phone, other)}px)`;
  const frame = Object.assign(document.createElement("iframe"), {
    src,
    title: root.getAttribute("aria-label"),
    height: Math.max(phone, other),
    allow: "clipboard-write",
    loading: "lazy",
  });
  frame.setAttribute("style", `width: 100%; height: ${height}; border: 0`);
  return frame.outerHTML;
}

/** A widget lays itself out by its own width, so it can be tried at each before the next paint.
 * @param {HTMLElement} root @param {number[]} widths */
function tallest(root, widths) {
  const heights = widths.map((width) => {
    Object.assign(root.style, { width: `${width}px`, fontSize: FONT_SIZE });
    return root.offsetHeight;
  });
  root.removeAttribute("style");
  return Math.max(...heights) + SPARE_HEIGHT;
}
