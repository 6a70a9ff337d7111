// Makes a download's link give the reader's edit of its script.

/** @param {HTMLElement} title @param {import("./store.js").Store} store */
export function mountDownload(title, store) {
  const link = /** @type {HTMLAnchorElement} */ (title.querySelector("a"));
  const size = /** @type {HTMLElement} */ (link.nextElementSibling);
  const note = /** @type {HTMLElement} */ (title.querySelector(".tb-download-note"));
  const books = { href: link.href, size: size.textContent };
  /** @type {string | null} */
  let offered = null;

  function update() {
    const { code } = store.saved;
    if (code === offered) return;
    if (offered !== null) URL.revokeObjectURL(link.href);
    offered = code;
    note.hidden = code === null;
    if (code === null) {
      link.href = books.href;
      size.textContent = books.size;
    } else {
      const lines = code.replace(/\n$/, "").split("\n").length;
      link.href = URL.createObjectURL(new Blob([code], { type: "text/x-python" }));
      size.textContent = `your edit, ${lines.toLocaleString("en")} line${lines === 1 ? "" : "s"}`;
    }
  }

  store.addEventListener("change", update);
  update();
}
