"""How a note says whether a hand has the Rook: "Rook: yes", "Bird - no" or "no Rook"."""

import re
from collections.abc import Iterable

from ..errors import InputError

BIRD_WORDS = ("rook", "bird")
_BIRD = "|".join(BIRD_WORDS)
_YES = "yes|yep|[✓✔✅☑]"
_NO = "none|nope|no|[✗✘❌]"
_UNCLEAR = 'Cannot tell whether the hand has the Rook. Write "Rook: yes" or "Rook: no".'


class BirdReader:
    def __init__(self, colour_words: Iterable[str]) -> None:
        colour = f"(?:{'|'.join(colour_words)})"
        line_end = rf"(?=[ ,;.!)-]*(?:$|\n|(?:no )?{colour}(?![a-z]) *[:=(-]|(?:no )?(?=[a-z]{{3}}){colour}))"
        self._dashed = re.compile(rf"(?:^|\s){colour} *- ")
        self._bare_colour = re.compile(rf" +{colour}(?![a-z]| *[:=-]| *\d)")
        self._open_colour = re.compile(rf"(?<![a-z]){colour} *[:=-]? *\Z")
        self._mention = re.compile(
            r"(?P<box>\[ ?\] *)?(?P<without>(?:no|without) +)?(?:(?:and|plus) +)?(?:the +)?"
            rf"(?:{_BIRD})(?: card)?(?P<mark> *[:=?(-])?"
            rf"(?:\s*(?P<word>{_YES}|{_NO})!*| *(?P<sign>[yn10]|-+){line_end})?"
        )

    def answered(self, text: str) -> str:
        """The text with the Rook's plain name where the answer is yes, and without it where that is no."""
        return self._mention.sub(self._resolved, text)

    def _resolved(self, found: re.Match[str]) -> str:
        text = found.string
        mark = (found["mark"] or "").strip()
        is_asked = mark in (":", "=", "?") or (mark == "-" and bool(self._dashed.search(text)))
        answer = found["word"] or (found["sign"] if is_asked else None)
        if found["box"] or (answer == "no" and not mark and self._bare_colour.match(text, found.end())):
            raise InputError(_UNCLEAR)
        if answer:
            is_held = answer in ("y", "1") or re.fullmatch(_YES, answer)
            return f"{found['without'] or ''} {'rook' if is_held else ''} "
        if found["without"] and not self._open_colour.search(text[: found.start()]):
            return " "
        is_bullet = mark == "-" and text.startswith("-")
        if found["without"] or (is_asked and not is_bullet):
            raise InputError(_UNCLEAR)
        return f" rook {found['sign'] or ''}"
