// Brotli makes the runtime a fifth smaller than gzip. Static hosts rarely offer it and Chromium
// cannot decode it for a script, so the decoder is one of the runtime's files.
import start, { BrotliStreamResultCode, DecompressStream } from "brotli-dec-wasm/web";

const OUTPUT_BYTES = 1 << 19;

/** @param {Response} decoder */
export async function loadBrotli(decoder) {
  await start({ module_or_path: await decoder.arrayBuffer() });
}

/** @returns {TransformStream<Uint8Array, Uint8Array>} */
export function brotliStream() {
  const decoder = new DecompressStream();
  let status = BrotliStreamResultCode.NeedsMoreInput;
  return new TransformStream({
    transform(input, output) {
      do {
        const step = decoder.decompress(input, OUTPUT_BYTES);
        output.enqueue(step.buf);
        input = input.subarray(step.input_offset);
        status = step.code;
        step.free();
      } while (status === BrotliStreamResultCode.NeedsMoreOutput);
    },
    flush() {
      decoder.free();
      if (status !== BrotliStreamResultCode.ResultSuccess) throw new Error("It was cut short.");
    },
  });
}
