"""Recompute every number and claim that the pages quote, and exit 1 on a mismatch.

This reads the Markdown as it stands. The download of the same name carries what the build read.
"""

import sys
from pathlib import Path

from site_build.cli import main

if __name__ == "__main__":
    sys.exit(main(["check", str(Path(__file__).resolve().parent.parent), *sys.argv[1:]]))
