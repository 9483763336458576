"""Catch a list on the command line that would otherwise be half lost, or read as cards."""

import re

_LISTS = ("--bids", "--auction", "--scores", "--table")
_ENTRIES = re.compile(r"(\d|pass|,)+", re.IGNORECASE)


def check_lists(words: list[str]) -> None:
    for flag in _LISTS:
        places = [place for place, word in enumerate(words) if word.partition("=")[0] == flag]
        # The word after the flag's value, which is the flag's own word where it has an equals sign.
        following = words[places[0] + 1 + (words[places[0]] == flag) :][:1] if places else []
        if len(places) > 1 or any(_ENTRIES.fullmatch(word) for word in following):
            from ..sims.errors import InputError

            raise InputError(f"Give {flag} once, as one list with commas and no spaces between its entries.")
