"""Each parser's module makes an input from a random generator, with a check of what is read from it.

The check knows what was written, or works it out by other means than the parser's. An input that is `sound` must not be
refused.
"""

import random

from tricklab.sims import InputError

from . import auctions, bot, cards, columns, formulas, layouts, notes, page, records, settings, sheets

PARSERS = {
    each.__name__.rpartition(".")[2]: each
    for each in (cards, notes, auctions, formulas, records, sheets, layouts, columns, bot, settings, page)
}


def shown(given):
    return given.decode("utf-16", "replace") if given[:2] == b"\xff\xfe" else given


def attempt(name, number):
    trial = PARSERS[name].trial(random.Random(f"{name} {number}"))
    try:
        try:
            found, refusal = trial.read(trial.given), None
        except InputError as error:
            refusal = str(error).encode()
        if refusal is None:
            trial.check(found)
        else:
            assert not trial.is_sound, f"refused: {refusal}"
            assert 10 < len(refusal) < 2000, "a refusal of no use"
    except Exception as error:
        error.add_note(f"{name}, input {number}: {shown(trial.given)!r:.1500}")
        raise
    return "read" if refusal is None else "refused"
