"""The outcome of a check, for a person, a program or GitHub Actions."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from site_build.errors import Fault, distinct, named_from
from site_build.facts.check import CheckedPage, count_checks
from site_build.facts.verdict import summary

FORMATS = ("text", "json", "github")


def report(pages: Sequence[CheckedPage], form: str, folder: Path, left: Mapping[Fault, str]) -> str:
    """Files are named from the working directory; for GitHub, from the repository's root.

    `left` says why an update left a number as it was.
    """
    base = os.environ.get("GITHUB_WORKSPACE", ".") if form == "github" else "."
    faults = [
        Fault(
            named_from(base, folder / fault.file),
            fault.line,
            f"{fault.message}; not updated: {left[fault]}" if fault in left else fault.message,
        )
        for fault in distinct(fault for one in pages for fault in one.page.faults)
    ]
    counts = count_checks(pages)
    if form == "json":
        return json.dumps({**counts, "faults": [asdict(fault) for fault in faults]}, indent=2)
    lines = map(_annotation if form == "github" else str, faults)
    return "\n".join([*lines, summary(counts, len(faults))])


def _annotation(fault: Fault) -> str:
    def escaped(text: str, special: str) -> str:
        return text.translate({ord(mark): f"%{ord(mark):02X}" for mark in special})

    file, message = escaped(fault.file, "%\r\n:,"), escaped(fault.message, "%\r\n")
    return f"::error file={file},line={fault.line}::{message}"
