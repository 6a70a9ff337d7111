"""Numerals in prose that are plainly no result: references, citations, dates, versions, names.

A miss here costs the author a mark, and a wrong match lets a number pass. So these are narrow.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from site_build.facts.find import HAS_CURRENCY, IDEOGRAPH, Numeral, Role
from site_build.facts.line import Line
from site_build.maths.page import Tex
from site_build.pages.nodes import Passage


def _either(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


LABELS = _either(r"""
    chapter section subsection appendix theorem lemma corollary proposition definition axiom
    equation figure table exercise lecture listing footnote page algorithm
    ch\. chap\. sec\. sect\. thm\. def\. eq\. eqs\. eqn\. fig\. figs\. tab\. vol\. p\. pp\. §§?
    kapitel abschnitt satz abbildung abb\. tabelle gleichung aufgabe seite
    chapitre théorème lemme définition équation tableau exercice
    capítulo sección seção teorema lema definición figura tabla tabela ecuación ejercicio
    capitolo sezione глава раздел теорема лемма определение рис\. рисунок таблица
""")
# In lower case, these are everyday words.
TITLES = _either(r"""
    Part Example Problem Question Remark Assumption Property Claim Conjecture Observation Rule
    Unit Module Lesson Week Homework Assignment Lab Task Volume Method Book Ref\. No\. Ex\.
    Beispiel Exemple Ejemplo Exemplo Пример Задача
""")
STAGES = _either("Step Case Stage Phase Option Hint Note Tip Proof")
NUMBER = r"\(?(?:[A-Z]\.?)?(?!0\.)\d{1,4}+(?:\.\d{1,3})*+(?:[a-z]|\([a-z]\))?\)?"
RANGE = rf"{NUMBER}(?:[-–]{NUMBER})?"
LIST = rf"{RANGE}(?:(?:, |,? and |,? or | to | & ){RANGE})*"
NO_ARTICLE = "".join(
    rf"(?<!\b{word} )"
    for word in ["a", "the", "this", "that", "each", "every", "per", "one", "our"]
)
YEAR = r"(?:1[5-9]|20)\d\d(?!\d|[.,]\d)"
MONTH = _either(r"""
    Jan(?:uary)? Feb(?:ruary)? Mar(?:ch)? Apr(?:il)? May June? July? Aug(?:ust)? Sept?(?:ember)?
    Oct(?:ober)? Nov(?:ember)? Dec(?:ember)? Januar Februar März Mai Juni Juli Oktober Dezember
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
""")
DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
SURNAME = r"(?:[A-ZÀ-Ý][^\W\d_][\w’'-]*|et al\.?)"
SOFTWARE = _either(r"""
    Python NumPy SciPy SymPy [Pp]andas Matplotlib PyTorch TensorFlow JAX scikit-learn Gymnasium
    Pyodide MkDocs Node(?:\.js)? Java JDK Julia MATLAB Rust Ruby PHP Perl GCC Clang CUDA Ubuntu
    Debian Windows macOS iOS Android Chrom(?:e|ium) Firefox Safari Unicode HTML HTTP/? C\+\+
    [Vv]ersion [Rr]elease RFC ISO IEEE PEP BY(?:-[A-Z]{2})*
""")
UNIT = r"\s?(?:times|[x×%]|[mµn]?s|sec\w*|min\w*|hours?|[kMG]B)(?!\w)"
STRUCTURE = re.compile(
    "|".join(
        [
            # References
            rf"(?<!\w)(?:(?i:{NO_ARTICLE}{LABELS})|{TITLES})"
            rf"(?:(?:(?<=s\.)|(?<=pp\.)|(?<=§§)|s)\s?{LIST}|\s?{RANGE})(?!{UNIT})",
            rf"\b{STAGES}\s(?:\d(?![\d,]|\.\d)|\d\d(?=[:.)]\s|$))",
            # Citations
            rf"{SURNAME}(?:,\s|\s[(\[]|(?<=al\.)\s){YEAR}[a-z]?(?=[)\];.,:]|$)",
            rf"[(\[;]\s?(?:{SURNAME}\s(?:and\s|&\s)?)+{YEAR}[a-z]?(?=[)\];,])",
            r"(?<![\w\])])\[\d{1,3}(?:[-–]\d{1,3})?(?:\]|(?=, (?:pp?\.|§|[A-Z][a-z])))"
            r"(?:\[\d{1,3}\])*",
            r"\b\d+\(\d+\)[:,]\s?\d+[-–]\d+",
            r"\b10\.\d{4,9}/\S+|\barXiv:\s?\d{4}\.\d{4,5}",
            r"\bISBN(?:-1[03])?:?\s?\d[\d -]{8,15}[\dX]",
            # Dates
            rf"\b{YEAR}([-/])[01]?\d\1[0-3]?\d\b|\b[0-3]?\d([/.])[0-3]?\d\2{YEAR}",
            rf"\b{DAY}\.?\s(?:of\s)?{MONTH}\b\.?(?:,?\s{YEAR})?",
            rf"\b{MONTH}\.?\s(?:{DAY},?\s)?{YEAR}|\b{MONTH}\s{DAY}(?=[.,;:)]\s|[.)]?$)",
            r"\b(?:1[5-9]|20)\d0[’']?s\b|\b\d\d?(?:st|nd|rd|th)[ -](?:century|edition|ed\.)",
            rf"©\s?{YEAR}|\({YEAR}[-–]{YEAR}\)",
            rf"\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Cc]irca|Jahre?)\s{YEAR}(?=[.,;:)]|$|\s(?:[A-Z\[(]|"
            + _either("a an and as by for he in it she the they to was we when with")
            + r"\b))",
            # Versions
            rf"\b{SOFTWARE}\s?\d++(?:\.\d++)*+(?!,\d|{UNIT})|\bv\d+(?:\.\d+)+",
            # Names
            r"\b0[xb][\dA-Fa-f]+\b|\b[012]-norm",
            r"\b[1-4]-?[Dd]\b|\b[A-Z][A-Za-z]*[A-Z][A-Za-z]*-\d++(?:\.\d\b)?(?![.,]?\d)",
        ]
    )
)
EAST_ASIAN = "|".join(  # Compiled only for text that needs it.
    [
        rf"第\s?{RANGE}\s?(?:[章节節讲講卷页頁版课課题題]|部分)",
        rf"(?:(?<!{IDEOGRAPH})|(?<=[如见見由在和与与及据]))(?:[图圖図表式例]|公式)\s?[（(]?{RANGE}",
        rf"(?:定理|引理|推论|補題|定义|定義|命题|命題|例题|习题|性质|算法)\s?{RANGE}",
        rf"{YEAR}\s?年(?:\s?\d\d?\s?月(?:\s?\d\d?\s?日)?)?|\d\d?\s?月\s?\d\d?\s?日",
    ]
)
VERSION = re.compile(r"(?!\d{1,3}(?:\.\d{3})+$)\d+(?:\.\d+){2,}")
ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|(?a:(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.]+)")
# These hold only where a heading, a link or a passage opens.
SECTION_NUMBER = re.compile(
    r"(?:[A-Z]\.)?[1-9]\d?(?:\.\d\d?)*(?:[.):]\s|、|\s+(?=[^\W\d_a-zà-ÿа-я]|\ufffc)"
    r"|(?<=\.\d)(?=[^\W\0-\xff]))"
)
EXERCISE_NUMBER = re.compile(r"[1-9]\d?\.\d\d?\.?\s(?=[A-Z][a-z]+ \D|\(a\))")
REFERENCE_ENTRY = re.compile(r"\[(\d{1,3})\] [A-Z].*\b(?:1[5-9]|20)\d\d\b.*", re.DOTALL)
ONLY_A_YEAR = re.compile(rf"{YEAR}$")
ENUMERATOR = re.compile(r"(?m)^\s*[(（]?\d\d?[)）](?=\s?[^\W\d]|\s)")


def mark_structure(
    line: Line, numerals: Sequence[Numeral], ignore: Iterable[str], references: Iterable[str]
) -> None:
    text = line.typed.replace("\u00a0", " ")
    names = _covered(match.span() for match in ADDRESS.finditer(text))
    counts = any(numeral.role is Role.COUNTED for numeral in numerals)
    structure = _covered(_structure(line, text, references) if counts else ())
    ignored = _covered(_ignored(line, text, ignore))
    for numeral in numerals:
        start, end = numeral.span
        # With a sign, a per cent sign or the like, it is a quantity whatever stands before it.
        is_bare = re.fullmatch(r"\d[\d.,/]*", numeral.text) and not numeral.subtracted
        if start in names or _ends_a_name(line, numeral):
            numeral.role = Role.NAME
        elif numeral.role is Role.COUNTED and (
            start in ignored
            or (is_bare and start in structure and end - 1 in structure)
            or VERSION.fullmatch(numeral.text)
        ):
            numeral.role = Role.STRUCTURE


def own_references(passages: Iterable[Passage], formulas: Iterable[Tex]) -> list[str]:
    """Patterns for what a page refers to in itself: "(4.1)" for a `\\tag`, and "[1, 2]"."""
    tags = {tag for tex in formulas for tag in re.findall(r"\\tag\{([\w.]+)\}", tex.text)}
    entries = (passage.text for passage in passages if REFERENCE_ENTRY.match(passage.text))
    cited = "|".join(number for text in entries for number in re.findall(r"\[(\d+)\]", text))
    patterns = [rf"(?<![^\s(–-])\((?:{'|'.join(map(re.escape, sorted(tags)))})\)"] if tags else []
    return patterns + ([rf"(?<= )\[(?:{cited})(?:, ?(?:{cited}))+\]"] if cited else [])


def _structure(line: Line, text: str, references: Iterable[str]) -> Iterator[tuple[int, int]]:
    matches = [*STRUCTURE.finditer(text), *ENUMERATOR.finditer(text)]
    matches += (
        re.finditer(EAST_ASIAN, text) if any("\u3040" <= c <= "\u9fff" for c in set(text)) else ()
    )
    matches += (match for pattern in references for match in re.finditer(pattern, text))
    openings = [_in_line(line, index) for index in line.passage.links]
    if re.fullmatch(r"h\d", line.passage.element):
        openings.append(0)
        matches += filter(None, [ONLY_A_YEAR.match(text)])
    elif line.passage.element in ("p", "li"):
        matches += filter(None, [EXERCISE_NUMBER.match(text), REFERENCE_ENTRY.match(text)])
    matches += filter(None, (SECTION_NUMBER.match(text, start) for start in openings))
    # A formula may hold the number of a reference, but brackets there are no citation.
    return (m.span() for m in matches if m[0].strip()[0].isalpha() or not _in_maths(line, m))


def _in_maths(line: Line, match: re.Match[str]) -> bool:
    return line.piece(match.end() - len(match[0].lstrip())).formula is not None


def _in_line(line: Line, index: int) -> int:
    piece = next((piece for piece in reversed(line.pieces) if piece.first <= index), line.pieces[0])
    return piece.start + index - piece.first


def _ignored(line: Line, text: str, patterns: Iterable[str]) -> Iterator[tuple[int, int]]:
    """A pattern is tried on what the reader sees, and on the TeX of each formula."""
    for pattern in patterns:
        yield from (match.span() for match in re.finditer(pattern, text))
        for start, _, _, formula, tex in line.pieces:
            if formula and tex:
                found = _covered(match.span() for match in re.finditer(pattern, formula.tex))
                offsets = enumerate(tex.shown.offsets, start)
                yield from ((n, n + 1) for n, at in offsets if at - formula.tex_start in found)


def _covered(spans: Iterable[tuple[int, int]]) -> set[int]:
    return {index for start, end in spans for index in range(start, end)}


def _ends_a_name(line: Line, numeral: Numeral) -> bool:
    """The 2 of H2O and the 8 of utf_8, but not the 99 of USD99 or the last 4 of 4x4."""
    start = numeral.span.start
    before = line.text[max(start - 24, 0) : start]
    glued = re.search(r"([^\W\d_])(?:_|[\d_]*\d_)?\Z", before)
    if not glued or glued[1].lower() == glued[1].upper() or not line.text[start].isdecimal():
        return False
    if line.piece(start).formula or line.piece(start - 1).formula:
        return False
    return not (HAS_CURRENCY.search(before) or re.search(r"(?<![^\W_])\d*x\Z(?<=\dx)", before))
