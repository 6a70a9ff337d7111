// Output wraps, since a number that is cut at the edge reads as another.
// site_build/cells/markup.py does the same for what the build printed.

const ALWAYS_FITS = 24;
const NUMBER = /(-?\d[\d.]{0,19}(?:[eE][-+]?\d{1,3})?)/;

/** The nodes of a text whose long lines hang, and break only between numbers. @param {string} text */
export function wrapping(text) {
  return text.split(/(\n)/).map((line) => {
    if (line.length <= ALWAYS_FITS) return line;
    const marked = element("span", "", "tb-hanging");
    marked.style.setProperty("--tb-indent", String(line.search(/[^ ]|$/)));
    for (const [n, piece] of line.split(NUMBER).entries()) {
      marked.append(n % 2 ? element("span", piece, "tb-whole") : piece);
    }
    return marked;
  });
}

/** @param {string} name @param {string} textContent */
export function element(name, textContent, className = "") {
  return Object.assign(document.createElement(name), { textContent, className });
}
