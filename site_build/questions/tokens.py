"""Cuts a typed answer into numerals, words and signs, in each way that it could be meant."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from site_build.kit.reading import LOWERED, RAISED, VULGAR, WORDS, read_numeral

LETTERS = r"[^\W\d_]+"
PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # Full-width forms.
    | dict(zip("₀₁₂₃₄₅₆₇₈₉[]{}×⋅∙÷⁄٫٪。’", "0123456789()()***//.%.'", strict=True))
    | dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("，、،؛", "; ")
    | dict.fromkeys('$€£`"٬\u200b\u200e\u200f', "")
)
REWRITES = {
    r"\\[dt]?frac\s*(\([^()]*\))\s*(\([^()]*\))": r"(\1/\2)",
    r"\*\*": "^",
    r"\\times|\\cdot|(?<=[\d)])(?:x ?| x | x(?=10\^))(?=[\d(])": "*",
    r"(?<!\d)0·(?=\d)": "0.",
    r"·": "*",
    r"\s*(?:\\?%|\b(?:per ?cent|prozent|pour ?cent|por ?ci?ento)\b)": "%",
    r"\b(?:minus|negative|moins|menos|meno|минус)\b\s*|[负負]": "-",
    r"\bsqrt\b": "√",
    r">=|[⩾≧]|\\geq?\b": "≥",
    r"<=|[⩽≦]|\\leq?\b": "≤",
    # Unlike signs, words mean the same on either side of their number.
    r"\b(?:at least|or (?:more|above|higher))\b": "⩾",
    r"±|\+/-|\b(?:at most|up to|no more than|within|or (?:less|fewer|below|lower))\b": "⩽",
    r"[-=]>|→": ":",
    r"~=|==|[~∼≈≃≅]|\\approx\b|\b(?:is|are|equals?|ist|est|es|vaut)\b": "=",
    r"\b(?:and|und|et|ve|и)\b|[&和]|(?<=\d) [yei] (?=[-\d]|\w+ ?[=:])": ";",
    # What adorns a word, as in V*, "start's" and 'A', and what ends a sentence.
    r"(?<=[^\W\d])(?:\^?\*(?=[ (=])|\^(?:π|pi)\b|'s\b|\.(?!\d))|(?<!\d)'|\\(?=[a-z])": "",
    r"[\s.?]+$|(?<=\d)\.(?=[\s,;)])": "",
}
SCALE = r"(?:[eE][-+]?\d+)?(?:[%‰]|k\b| (?:hundred|thousand|[mb]illion|trillion)\b|[万萬亿億])?"
# What follows a label that ends in a digit or a bracket, as `V0` and `V(0)` do.
GIVES_VALUE = r"(?=\s*[=:≥≤⩾⩽]|\s+-?[.\d])"


class Token(NamedTuple):
    kind: str  # "number", "word" or "sign"
    text: str  # A number has a decimal point, and no marks between its thousands.
    is_spaced: bool  # Whether a space comes before it.


class Style(NamedTuple):
    point: str  # The marks that may be a decimal point.
    groups: str  # The marks that may part thousands.
    # A numeral that most readers would take in another way, unless the text shows its style.
    doubtful: str = "(?!)"


DOUBTFUL = r"[1-9]\d{0,2}(?:\.\d{3}|,\d\d0)"
STYLES = (
    Style(".", ",'_"),
    Style(",", ".'_", DOUBTFUL),
    Style(".", " ,'_"),
    Style(",", " .'_", DOUBTFUL),
    Style(".", "'_"),  # Every comma parts a list.
    Style(".,", "'_", DOUBTFUL),
)


class Cut(NamedTuple):
    tokens: list[Token]
    doubt: str  # A numeral that could as well be another number.


def cuts(typed: str, names: Sequence[str]) -> list[Cut]:
    """The likeliest first. `names` tell the 0 of "state 0" from an answer."""
    text, labels = _plain(typed), _numbered_labels(names)
    found: list[Cut] = []
    for style in STYLES:
        with suppress(ValueError):
            cut = _cut(text, style, labels)
            if all(cut.tokens != earlier.tokens for earlier in found):
                found.append(cut)
    return found


def words_in(name: str) -> list[str]:
    return re.findall(rf"{LETTERS}|\d+", _plain(name))


def _plain(text: str) -> str:
    text = re.sub(f"[{RAISED}]+", lambda m: f"^{m[0]}", text)
    text = text.translate(PLAIN).translate(str.maketrans(RAISED, LOWERED))
    text = re.sub(f"[{''.join(VULGAR)}]", lambda m: f" {VULGAR[m[0]]}", text)
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(text.split()))
    for pattern, replacement in REWRITES.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return re.sub(rf"(?i)\b{WORDS.pattern}", lambda m: str(read_numeral(m[0])[0]), text)


def _numbered_labels(names: Sequence[str]) -> str:
    """A pattern for the labels that hold digits."""
    patterns = [rf"{LETTERS}(?:_?\d+|_?\([\w ,']*\)|_\d+\([\w ,']*\)){GIVES_VALUE}"]
    for words in map(words_in, names):
        for n, word in enumerate(words):
            if word.isdigit():
                patterns += [rf"{before}s?[ _]?{word}(?!\.?\d)" for before in words[:n][-1:]]
                patterns += [rf"{word}[ -]?{after}s?\b" for after in words[n + 1 :][:1]]
                patterns.append(rf"(?:^|(?<=[,;(])|(?<=[,;] )){word}(?= ?[:=])")
    return "|".join(patterns)


def _cut(text: str, style: Style, labels: str) -> Cut:
    point, mark = f"[{style.point}]", f"[{style.groups}]"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}(?!\d)" if "," in style.groups else ""
    whole = rf"[1-9]\d{{0,2}}(?:{mark}\d{{3}})+(?!\d){indian}|\d+"
    digits = rf"(?:{whole})(?:{point}\d+)?|(?<![\w)%]){point}\d+"
    pattern = rf"( *)(?:({labels})|({digits})({SCALE})|({LETTERS})|([^ _])|_)"
    tokens, numerals = [], []
    for found in re.finditer(pattern, text, re.IGNORECASE):
        space, label, numeral, scale, word, sign = found.groups()
        if numeral:
            if not space and re.search(r"\d[.,]\d$", text[: found.start() + 1]):
                _require_list(style, text[found.start() - 1])
            numerals.append(numeral)
            plain = re.sub(mark, "", numeral).replace(",", ".")
            tokens.append(Token("number", plain + scale.lower(), bool(space)))
        elif sign:
            tokens.append(Token("sign", sign, bool(space)))
        else:
            tokens += [Token("word", one, True) for one in words_in(label or word or "")]
    doubts = [numeral for numeral in numerals if re.fullmatch(style.doubtful, numeral)]
    shows_style = any("," in numeral for numeral in numerals if numeral not in doubts)
    return Cut(tokens, doubts[0] if doubts and not shows_style else "")


def _require_list(style: Style, mark: str) -> None:
    """A mark between two digits is part of a numeral, except in the style that has no such mark."""
    if mark != "," or "," in style.point + style.groups:
        raise ValueError("this is another style")
