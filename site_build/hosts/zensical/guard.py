"""The Markdown extension `textbook`. It stops a plain `zensical build` from publishing raw text."""

import os
import sys

from markdown import Extension, Markdown

NAME = "textbook"
ADVICE = (
    "Zensical cannot run the plugin `textbook` by itself. "
    "Run `textbook build --host zensical` or `textbook serve --host zensical`."
)


class Guard(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # Zensical's first extension registers this. The copy that we give it has no guard.
        if "rendering_context" in md.preprocessors:
            print(ADVICE, file=sys.stderr, flush=True)
            os._exit(1)  # Zensical would bury any exception, even SystemExit, in two tracebacks.
