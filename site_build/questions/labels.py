"""Finds which of a question's values each typed number is meant for.

Words are passed over only if they are known to change nothing. Any other text is not judged.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from site_build.questions.sums import Amount, Sum
from site_build.questions.tokens import Token, words_in

FILLER = re.compile(
    "an?|the|it|its|they|we|i|you|my|of|for|in|on|at|by|to|with|so|then|still|be|will|would|has|have"
    "|can|could|get|think|need(s|ed)?|takes?|gives?|worth|answer|ans|result|values?|number|new|each"
    "|after|enough|only|just|rounded|nearly|ish|respectively"
    "|exactly|about|around|roughly|approx(imately)?|ca|circa|etwa|ungefähr|environ|aprox|cerca"
    "|около|примерно|大?[约約]|[次回步个個]",
    re.IGNORECASE,
)
# A question with no names takes any label or unit but these, which change the number.
NEVER = re.compile(
    "no[nt]?|nicht|pas|never|isn|wrong|false|or|than|more|less|fewer|over|under|above|below|plus"
    "|max|min|times|twice|double|half|halves|(third|quarter|fourth|fifth|.*[xnhe]th)s|.*[nd]th"
    "|squared?|cubed?|root|factorial|log|ln|exp|pi|tau|dozens?|hundred.*|thousand.*|tausend|mil"
    "|(mil[lhij]|[bt]r?ill).*|mio|mrd|mln|bln|lakhs?|crores?|тыс.*|млн|млрд|.*[十百千万萬亿億不半].*",
    re.IGNORECASE,
)
BOUNDS = {"≥": "at least", "≤": "at most", "⩾": "at least", "⩽": "at most"}
TURNED = {"≥": "≤", "≤": "≥"}
LIMITS = {"at least": ("min", "minimum"), "at most": ("max", "maximum")}


class Unclear(Exception):
    """The text cannot be judged. The message, if there is one, says why."""


@dataclass
class Entry:
    """One typed value. "21^3 = 9261" gives it twice."""

    amounts: list[Amount]
    bound: str = ""


@dataclass
class Phrase:
    words: list[str]
    is_unit: bool  # Whether it comes straight after a number.
    is_label: bool  # Whether a sign such as = follows it.


Piece = Entry | Phrase | None  # None parts a list.


def pieces(tokens: Sequence[Token], mixed: bool, ordered: bool) -> list[Piece]:
    found: list[Piece] = [None]
    at, bound, is_equated = 0, "", False
    while at < len(tokens):
        token, last = tokens[at], found[-1]
        if token.text == "-" and at and tokens[at - 1].kind == "word":
            _require_sign(tokens[at : at + 2])
        if worked := _sum_at(tokens, at, mixed):
            if is_equated and isinstance(last, Entry):
                last.amounts.append(worked.amount)
            else:
                found.append(Entry([worked.amount], bound))
            at, bound, is_equated = worked.end, "", False
            continue
        at += 1
        if token.text in ",;" or (token.text.lower() == "or" and not ordered):
            found.append(None)
        elif token.kind == "word":
            if not isinstance(last, Phrase):
                is_turned = at > 1 and tokens[at - 2].text in "=≥≤" and len(token.text) == 1
                is_label = is_turned and at == len(tokens)  # As in 7 ≤ k.
                is_unit = isinstance(last, Entry) and not (is_equated or is_label)
                last = Phrase([], is_unit, is_label)
                found.append(last)
            last.words.append(token.text)
        elif token.text in BOUNDS:
            bound = _place_bound(token.text, found, bound, tokens[at:])
        elif token.text not in "=:()" or (token.text == ":" and isinstance(last, Entry)):
            raise Unclear
        is_equated = token.text == "="
        if isinstance(last, Phrase) and token.text in ("=", ":", *BOUNDS):
            last.is_label = True
    if bound:
        raise Unclear
    return found


def _require_sign(dash_and_next: Sequence[Token]) -> None:
    """In "A - 2" and "A-2" the dash may be a minus, or only a dash."""
    if [token.is_spaced for token in dash_and_next] != [True, False]:
        raise Unclear("Put = between a name and its number.")


def _sum_at(tokens: Sequence[Token], at: int, mixed: bool) -> Sum | None:
    try:
        return Sum(tokens, at, mixed)
    except ValueError:
        if tokens[at].kind == "number":
            raise Unclear from None
        return None
    except ArithmeticError:
        raise Unclear("That cannot be worked out.") from None


def _place_bound(sign: str, found: list[Piece], waiting: str, rest: Sequence[Token]) -> str:
    """The bound of the number to come. With no such number, it turns round and joins the last."""
    last = next((piece for piece in reversed(found) if not isinstance(piece, Phrase)), None)
    if waiting or (last and (last.bound or any(token.kind == "number" for token in rest))):
        raise Unclear
    if not last:
        return BOUNDS[sign]
    last.bound = BOUNDS[TURNED.get(sign, sign)]
    return ""


class Names:
    """What a question calls its values. Each part has a name, and perhaps other names."""

    def __init__(self, parts: Sequence[Sequence[str]], bound: str) -> None:
        self._limits = LIMITS.get(bound, ())
        self._parts = [[words_in(name.removeprefix("the ")) for name in part] for part in parts]
        words = {word for part in self._parts for name in part for word in name}
        self._minds_case = len({word.lower() for word in words}) < len(words)
        self._owners: dict[str, set[int]] = {}
        for number, part in enumerate(self._parts):
            for word in chain(*part):
                self._owners.setdefault(self._stem(word), set()).add(number)

    def arrange(self, found: Sequence[Piece], ordered: bool) -> list[Entry]:
        """The entries, in the question's order."""
        entries = [piece for piece in found if isinstance(piece, Entry)]
        phrases = [piece for piece in found if isinstance(piece, Phrase)]
        if len(self._parts) > 1:
            return self._by_label(found, entries)
        for phrase in phrases:
            self._require_harmless(phrase)
        # Labels may stand for another order, and only names could tell. One unit for all cannot.
        words = [(p.is_unit, w) for p in phrases for w in self._telling(p) if not self._holding(w)]
        has_labels = words and words != [(True, words[0][1])] * len(entries)
        if ordered and len(entries) > 1 and has_labels:
            raise Unclear("This box does not know those labels.")
        return entries

    def _by_label(self, found: Sequence[Piece], entries: list[Entry]) -> list[Entry]:
        shape, meant = "", []
        for piece in found:
            if not isinstance(piece, Phrase):
                shape += "V" if piece else ","
            elif (part := self._part(piece)) is not None:
                shape += "L"
                meant.append(part)
        if not meant:
            return entries
        is_paired = re.fullmatch(r"(,*LV)+,*|(,*VL)+,*|(,+L)+(V,*)+|(,*V)+(L,*)+", shape)
        if not is_paired or len(meant) != len(entries) or sorted(meant) != list(range(len(meant))):
            raise Unclear("Name each number once, or name none.")
        return [entries[meant.index(part)] for part in range(len(meant))]

    def _part(self, phrase: Phrase) -> int | None:
        """The part that a phrase names, or None if it fits all alike."""
        telling = self._telling(phrase)
        if len(telling) == 1 and len(telling[0]) == 2 and not self._holding(telling[0]):
            telling = list(telling[0]) if telling[0].isupper() else telling  # VA is V(A).
        if len(telling) > 1 and len(telling[0]) == 1 and telling[0].isalpha():
            # The V of V(A). The A of A(rest) is no short form of a name.
            telling = telling if self._holding(telling[0], whole=True) else telling[1:]
        fitting = set(range(len(self._parts)))
        for word in telling:
            if not (holding := self._holding(word)):
                raise _unknown(word)
            fitting &= holding
        if len(fitting) > 1:
            exact = {n for n in fitting if any(self._same(telling, a) for a in self._parts[n])}
            fitting = exact or fitting
        if len(fitting) == len(self._parts):
            return None
        if len(fitting) != 1:
            raise _unknown(" ".join(phrase.words))
        return fitting.pop()

    def _require_harmless(self, phrase: Phrase) -> None:
        telling = self._telling(phrase)
        for word in telling:
            is_symbol = len(word) == 1 and word.isalpha() and not phrase.is_unit
            if self._holding(word, whole=True) or (is_symbol and phrase.is_label):
                continue
            if self._parts:
                is_harmless = len(word) > 2 and bool(self._holding(word))
            elif phrase.is_unit:
                is_harmless = telling == phrase.words[:1] and len(word) > 2
            else:
                is_harmless = phrase.is_label or is_symbol
            if not is_harmless or NEVER.fullmatch(word):
                raise _unknown(word)

    def _telling(self, phrase: Phrase) -> list[str]:
        """Its words, without those that say nothing. In "a = 1", the "a" is no article."""
        words = phrase.words
        if phrase.is_label and len(words) == 1 and words[0].lower() in ("a", "i"):
            return words
        idle = {w for w in words if FILLER.fullmatch(w) or w.lower() in self._limits}
        return [w for w in words if w not in idle or self._holding(w, whole=True)]

    def _holding(self, word: str, whole: bool = False) -> set[int]:
        """The parts whose names have a word. Unless `whole`, "col" will do for "column"."""
        stem = self._stem(word)
        if whole or stem in self._owners or word.isdigit():
            return self._owners.get(stem, set())
        longer = [parts for known, parts in self._owners.items() if known.startswith(stem)]
        own = [parts for parts in longer if len(parts) == 1]
        return set().union(*(own or longer))

    def _same(self, words: Sequence[str], name: Sequence[str]) -> bool:
        return list(map(self._stem, words)) == list(map(self._stem, name))

    def _stem(self, word: str) -> str:
        if len(word) > 3:
            return word.lower().removesuffix("s")
        return word if self._minds_case else word.lower()


def _unknown(word: str) -> Unclear:
    return Unclear(f"This box does not know “{word}”.")
