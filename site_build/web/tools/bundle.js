// Bundles the scripts and styles into a folder, and prints the npm packages that went in.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [packages, outdir] = process.argv.slice(2);
const web = fileURLToPath(new URL("..", import.meta.url));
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
const katex = join(packages, "katex", "dist");
const styles = [
  // Every browser that runs the widgets reads WOFF2, so the older formats are left out.
  readFileSync(join(katex, "katex.min.css"), "utf8").replace(
    /,url\([^)]+\.(?:woff|ttf)\) format\("\w+"\)/g,
    "",
  ),
  readFileSync(0, "utf8"),
  ...readdirSync(join(web, "styles"))
    .sort()
    .map((name) => readFileSync(join(web, "styles", name), "utf8")),
];

const results = await Promise.all([
  // A classic script, unlike a module, also runs from file://, where it explains what is missing.
  build({
    ...common,
    entryPoints: ["src/main.js"],
    format: "iife",
    banner: { js: "var textbookUrl=document.currentScript.src;" },
    define: { "import.meta.url": "textbookUrl" },
  }),
  build({ ...common, entryPoints: ["src/worker.js", "src/editor.js"], format: "esm" }),
  build({ ...common, entryPoints: { "my-work": "src/my-work/page.js" }, format: "esm" }),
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
