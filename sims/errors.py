"""The errors that a user's input can cause, and the wording that they share.

A message names an argument in backticks, as `turn_up`, `trump="S"` or `rules.replace(target=500)`. Only `app` knows the
flags and the keys that these stand for. The notes in a result are saved and put on pages, so they name no argument.
"""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something given cannot be used. The message names the cause and the mend."""


class IllegalMoveError(InputError):
    """A bid, call or card that the rules refuse. The message gives the rule."""


def quote(value: object) -> str:
    """Show a user's value in a message: escaped, and cut short if it is long."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):  # Python declines to print huge numbers and very deep lists
        return "a value too large to show"
    return text if len(text) <= 60 else text[:57] + "..."


def listing(items: Iterable[object], last: str = "or") -> str:
    """Join items as a sentence does: `a, b or c`."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggestion(name: object, known: Iterable[str]) -> str:
    """A `Did you mean` sentence, led by a space, or nothing where no name is close."""
    close = get_close_matches(name[:100].lower(), list(known), n=1) if isinstance(name, str) else []
    return f" Did you mean {close[0]!r}?" if close else ""


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    names = list(known)
    return InputError(f"Unknown {what} {quote(name)}.{suggestion(name, names)} Choose from: {', '.join(names)}.")


def not_for(subject: str, **given: object) -> None:
    """Refuse any of these arguments that was given."""
    for name, value in given.items():
        if value is not None:
            raise InputError(f"`{name}` does not apply to {subject}. Leave it out.")
