// The clickable parts of a drawing share one tab stop, and the arrow keys move between them.

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** @type {WeakMap<Element, HTMLElement>} */
const lastFocused = new WeakMap();

/** @param {Element} part */
const groupOf = (part) => /** @type {Element} */ (part.closest("[role=group]"));

/** @param {Element} container */
const partsIn = (container) =>
  /** @type {HTMLElement[]} */ ([...container.querySelectorAll("[data-arg]")]);

/** @param {Element} part */
function centre(part) {
  const { x, y, width, height } = part.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Give each group one tab stop: the part that last had focus, or its first. @param {Element} panel */
export function placeTabStops(panel) {
  /** @type {Map<Element, HTMLElement>} */
  const stops = new Map();
  for (const part of partsIn(panel)) {
    const group = groupOf(part);
    if (part === document.activeElement) lastFocused.set(group, part);
    if (!stops.has(group) || part === lastFocused.get(group)) stops.set(group, part);
    if (part.tabIndex === 0) part.tabIndex = -1;
  }
  for (const part of stops.values()) part.tabIndex = 0;
}

/**
 * Focus the nearest part in an arrow key's direction.
 * @param {HTMLElement} from @param {string} key @returns {boolean} Whether the key was an arrow.
 */
export function moveFocus(from, key) {
  if (!Object.hasOwn(DIRECTIONS, key)) return false;
  const [dx, dy] = DIRECTIONS[key];
  const [x0, y0] = centre(from);
  let nearest = from;
  let least = Infinity;
  for (const part of partsIn(groupOf(from))) {
    const [x, y] = centre(part);
    const ahead = (x - x0) * dx + (y - y0) * dy;
    const aside = Math.abs((x - x0) * dy + (y - y0) * dx);
    // Straying costs more than distance, so that focus jumps a gap and keeps to its row.
    const cost = ahead + 4 * aside;
    if (ahead > 1 && cost < least) [nearest, least] = [part, cost];
  }
  nearest.focus();
  return true;
}
