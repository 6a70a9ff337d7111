// Compresses a file in place with Brotli, which Node has and Python lacks.
// Arguments: node_modules, the file, and the quality.
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const [, path, quality] = process.argv.slice(2);
const params = {
  [constants.BROTLI_PARAM_QUALITY]: Number(quality),
  [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
};
writeFileSync(path, brotliCompressSync(readFileSync(path), { params }));
