// Bundles the scripts and styles into a folder, and prints the npm packages that went in.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [packages, outdir] = process.argv.slice(2);
const web = fileURLToPath(new URL(".", import.meta.url));
/** @type {typeof import("esbuild")} */
const { build } = createRequire(`${packages}/`)("esbuild");

/** @type {import("esbuild").BuildOptions} */
const common = {
  absWorkingDir: web,
  bundle: true,
  legalComments: "none",
  logLevel: "error",
  metafile: true,
  minify: true,
  nodePaths: [packages],
  outdir,
  target: ["chrome110", "firefox115", "safari16"],
};
// Each feature keeps its styles in a folder called web. They are joined in the order of their names.
const folders = [web, ...readdirSync(join(web, "..")).map((name) => join(web, "..", name, "web"))];
const stylesheets = folders
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder).map((name) => ({ name, path: join(folder, name) })))
  .filter(({ name }) => name.endsWith(".css"))
  .sort((a, b) => (a.name < b.name ? -1 : 1));
const katex = join(packages, "katex", "dist");
const styles = [
  // Every browser that runs the widgets reads WOFF2, so the older formats are left out.
  readFileSync(join(katex, "katex.min.css"), "utf8").replace(
    /,url\([^)]+\.(?:woff|ttf)\) format\("\w+"\)/g,
    "",
  ),
  readFileSync(0, "utf8"),
  ...stylesheets.map(({ path }) => readFileSync(path, "utf8")),
];

const results = await Promise.all([
  // A classic script, unlike a module, also runs from file://, where it explains what is missing.
  build({
    ...common,
    entryPoints: ["main.js"],
    format: "iife",
    banner: { js: "var textbookUrl=document.currentScript.src;" },
    define: { "import.meta.url": "textbookUrl" },
  }),
  build({
    ...common,
    entryPoints: {
      worker: "../runtime/web/worker.js",
      editor: "../cells/web/editor.js",
      "my-work": "../my_work/web/page.js",
    },
    format: "esm",
  }),
  build({
    ...common,
    outdir: undefined,
    outfile: join(outdir, "textbook.css"),
    stdin: { contents: styles.join("\n"), loader: "css", resolveDir: katex },
    loader: { ".woff2": "file" },
    assetNames: "[name]",
  }),
]);

const inputs = results.flatMap((result) => Object.keys(result.metafile?.inputs ?? {}));
const names = inputs.flatMap(
  (path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
);
console.log(JSON.stringify([...new Set(names)].sort()));
