"""Hands of both games as people keep them in a note, with its line breaks kept, made spaces or lost."""

import re
import unicodedata

from .cards import GAMES, rook, visible
from .noise import Trial, in_any_case, mangled

TITLES = ["My hand:", "My hand", "Hand 3:", "Hand #2", "Cards:", "Here's my hand -", "I have:", "## Dad's hand"]
BULLETS = ["- ", "* ", "• ", "– ", "{number}. ", "{number}) "]
EMPTY = ["none", "-", "void", "nothing", "no cards", "0", "n/a", "empty"]
WITH_BIRD = ["Rook{mark}yes", "Bird{mark}yes", "Rook", "the bird", "Rook: y", "Rook? Yes!", "Rook ✓"]
WITHOUT_BIRD = ["Rook{mark}no", "bird{mark}none", "No Rook", "Rook: -", "Rook: n", "Rook: 0"]


def suit_lines(chance, hand, ranks, suits, mark):
    spelling = chance.choice([1, 1, 0, -1] if mark != " " else [1])
    between = chance.choice([" ", ", ", ","] + [""] * ("A" in ranks))
    empty = chance.choice([*EMPTY, None, None])
    is_counted = chance.random() < 0.1 and mark != " "
    for suit in chance.sample(list(suits), 4):
        held = [ranks[rank][-1] for rank, its in hand if its == suit]
        if held or empty:
            count = f" ({len(held)})" if is_counted else ""
            yield f"{suits[suit][spelling]}{count}{mark}{between.join(held) or empty}", suit


def trial(chance):
    reader, ranks, suits, form = chance.choice(GAMES)
    hand = chance.sample([(rank, suit) for rank in ranks for suit in suits], chance.randint(1, 13))
    mark = chance.choice([": ", ":", " - ", " – ", " = ", " "])
    entries = [
        (line, [form.format(rank=rank, suit=suit) for rank, its in hand if its == suit])
        for line, suit in suit_lines(chance, hand, ranks, suits, mark)
    ]
    if reader is rook and chance.random() < 0.8:
        has_bird = chance.random() < 0.5
        line = chance.choice(WITH_BIRD if has_bird else WITHOUT_BIRD).format(mark=mark)
        entries.insert(chance.choice([0, 4, 4]), (line, ["Rook"] * has_bird))
    bullet = chance.choice(BULLETS) if chance.random() < 0.4 else ""
    lines = [bullet.format(number=number) + line for number, (line, _) in enumerate(entries, 1)]
    title = [chance.choice(TITLES)] * (chance.random() < 0.4)
    line_break = chance.choice(["\n", "\r\n", " \n\n", " ", " ", ""])
    text = in_any_case(chance, line_break.join(title + lines))
    cards = [card for _, held in entries for card in held]
    if chance.random() < 0.3:
        return Trial(text := mangled(chance, text), reader.read_cards, lambda found: check_spoilt(reader, text, found))

    def check(found):
        assert found == cards, f"read as {found}, not {cards}"

    is_ambiguous = re.search(r"(?i)rook no [a-z]+ [a-z]|[a-z] - no rook", text)  # whose "no" it is
    return Trial(text, reader.read_cards, check, is_sound=bool(line_break) and not is_ambiguous)


def check_spoilt(reader, text, found):
    """No card is made up."""
    assert reader.read_cards(" ".join(found)) == found
    plain = unicodedata.normalize("NFKC", visible(text)).lower()
    for card in found:
        rank = re.sub("[RYGBSHDC]", "", card).lower()
        assert re.search({"ook": "rook|bird", "t": "t|10", "1": "1|one"}.get(rank, rank), plain), found
