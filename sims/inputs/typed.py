"""Read names, numbers and lists the way people type them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import groupby, islice
from numbers import Integral, Real
from typing import Any

from ..errors import InputError, quote, unknown

MOST_CHARACTERS = 2000
MOST_ITEMS = 500
MOST_NAME = 60
MOST_COUNT = 10**15

_COUNT = re.compile(r"(\d{1,3}(?:[, _]\d{3})+|\d+(?:\.\d+)?(?:e\+?\d{1,2})?) ?([kmbg]?)", re.ASCII)
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b-\u200f\u2060]")


def plain_text(text: object, what: str) -> str:
    """Text within the length limit, with the dashes and invisible marks of phones and word processors undone."""
    if not isinstance(text, str):
        raise InputError(f"Give {what} as text, not {quote(text)}.")
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The text for {what} is too long: the limit is {MOST_CHARACTERS:,} characters.")
    if not text.isascii():  # a power or a fraction is left as it is, since 10⁶ is not 106
        runs = (
            (is_sign, "".join(run)) for is_sign, run in groupby(text, lambda each: unicodedata.category(each) == "No")
        )
        text = "".join(run if is_sign else unicodedata.normalize("NFKC", run) for is_sign, run in runs)
    return _INVISIBLE.sub("", text).translate(_DASHES).strip()


def slug(text: str) -> str:
    """One spelling for a name: `Dealer's left` and `dealers_left` are both `dealers-left`."""
    return re.sub(r"[\s_-]+", "-", re.sub("['’]", "", plain_text(text, "a name").lower()))


def name(text: str) -> str:
    """A person's name as it is shown."""
    shown = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())
    if not 0 < len(shown) <= MOST_NAME or not shown.isprintable():
        raise InputError(f"A name must be 1 to {MOST_NAME} printable characters, not {quote(text)}.")
    return shown


def folded(text: str) -> str:
    """The same for every way to type a name, whatever its letter case, spacing or final stop."""
    return " ".join(plain_text(text, "a name").casefold().replace("’", "'").split()).rstrip(".")


def one_of(name: object, known: Iterable[str], what: str) -> str:
    """The known name that was meant, in any letter case and with any separator."""
    known = list(known)
    if type(name) is str and name in known:  # the usual case, which needs no respelling
        return name
    names = {slug(each): each for each in known}
    if isinstance(name, str) and slug(name) in names:
        return names[slug(name)]
    raise unknown(what, name, names.values())


def keyed(given: object, known: Iterable[str], what: str) -> dict[str, Any]:
    """A mapping with each key respelled as the known one. A key that is unknown or repeated is refused."""
    if not isinstance(given, Mapping):
        raise InputError(f"Expected each {what} with its value, not {quote(given)}.")
    names = list(known)
    result = {}
    for key, value in given.items():
        name = one_of(key, names, what)
        if name in result:
            raise InputError(f"The {what} {name!r} is given twice. Keep one.")
        result[name] = value
    return result


def assignment(text: str) -> tuple[str, str]:
    """The two sides of `KEY=VALUE`."""
    key, equals, value = text.partition("=")
    if not (equals and key.strip() and value.strip()):
        raise InputError(f"Expected KEY=VALUE, not {quote(text)}.")
    return key.strip(), value.strip()


def whole_number(value: object, what: str, least: int | None = None, most: int | None = None) -> int:
    """An integer, from a number or its digits. True and False are not numbers."""
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,30}", text := plain_text(value, what)):
        value = int(text)
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise InputError(f"{_opening(what)} must be a whole number, not {quote(value)}.")
    if least is not None and most is not None and not least <= int(value) <= most:
        raise InputError(f"{_opening(what)} must be from {least:,} to {most:,}, not {quote(int(value))}.")
    return int(value)


def real_number(value: object, what: str, least: float, most: float) -> float:
    """A finite number within bounds, from a number or its text."""
    number = math.nan
    if isinstance(value, str | Real) and not isinstance(value, bool):
        text = plain_text(value, what) if isinstance(value, str) else value
        try:
            number = math.nan if isinstance(text, str) and "_" in text else float(text)
        except (ValueError, OverflowError):
            number = math.nan
    if not least <= number <= most:
        raise InputError(f"{_opening(what)} must be a number from {least:,g} to {most:,g}, not {quote(value)}.")
    return number


def count(value: object, what: str, least: int = 1, most: int = MOST_COUNT) -> int:
    """A count, written as `1000000`, `1,000,000`, `1e6` or `1M`."""
    if isinstance(value, str):
        match = _COUNT.fullmatch(plain_text(value, what).lower())
        # A lone 1.000 is a thousand in much of the world, so it is not read as one.
        if match and not re.fullmatch(r"\d+\.\d{3}", match[0]):
            number = Decimal(re.sub("[, _]", "", match[1])) * _MULTIPLES[match[2]]
            if number == number.to_integral_value():
                return whole_number(int(number), what, least, most)
        raise InputError(f"{_opening(what)} must be a count such as 5000, 5,000, 5e3 or 5k, not {quote(value)}.")
    return whole_number(value, what, least, most)


def switch(value: object, what: str) -> bool:
    if value not in (True, False):
        raise InputError(f"{what} is True or False, not {quote(value)}.")
    return bool(value)


def seat(value: object, seats: int, dealer: int = -1) -> int | None:
    """A seat's number, which may also be given as `first` or `dealer`."""
    if isinstance(value, str):
        value = {"first": 0, "dealer": dealer % seats}.get(slug(value), value)
    return None if value is None else whole_number(value, "the seat, counting from 0,", 0, seats - 1)


def items(value: object, what: str) -> list[Any]:
    """A list, from a sequence or from text divided by commas, semicolons or spaces."""
    if value is None:
        return []
    if isinstance(value, str):
        text = plain_text(value, what).strip("[]() ").rstrip(",;")
        if re.search(r"(^|[,;])\s*[,;]", text):
            raise InputError(f"There is an empty entry in {what}: {quote(value)}.")
        return re.findall(r"[^\s,;]+", text)
    if isinstance(value, Mapping | bytes) or not isinstance(value, Iterable):
        raise InputError(f"Give {what} as a list, not {quote(value)}.")
    listed = [item for item, _ in zip(value, range(MOST_ITEMS + 1), strict=False)]
    if len(listed) > MOST_ITEMS:
        raise InputError(f"There are too many entries in {what}: the limit is {MOST_ITEMS}.")
    return listed


def kept(value: Any) -> Any:
    """The same value, in a form that can be read twice."""
    return list(islice(value, MOST_ITEMS + 1)) if isinstance(value, Iterator) else value


def _opening(what: str) -> str:
    return what[0].upper() + what[1:]
