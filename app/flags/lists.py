"""Catch a list on the command line that would otherwise be half lost, or read as the hand's cards."""

import re

_WITH_COMMAS = re.compile(r"(\d|pass|,)+", re.IGNORECASE), "with commas and no spaces between its entries"
_IN_QUOTES = re.compile(r"[^-\s]\S*"), "in quotation marks, after the hand"
# For each flag, what a stray entry looks like, and the mend.
_LISTS = dict.fromkeys(("--bids", "--auction", "--scores", "--table"), _WITH_COMMAS)
_LISTS |= dict.fromkeys(("--plays", "--discards", "--keep"), _IN_QUOTES)


def check_lists(words: list[str]) -> None:
    for flag, (stray, mend) in _LISTS.items():
        places = [place for place, word in enumerate(words) if word.partition("=")[0] == flag]
        # The word after the flag's value, which is the flag's own word where it has an equals sign.
        following = words[places[0] + 1 + (words[places[0]] == flag) :][:1] if places else []
        if len(places) > 1 or any(stray.fullmatch(word) for word in following):
            from ...sims.errors import InputError

            raise InputError(f"Give {flag} once, as one list {mend}.")
