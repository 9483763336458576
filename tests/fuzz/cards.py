"""Hands of both games: in a documented style, as a random row of ranks and suits, and mangled."""

import re
import unicodedata

from tricklab.sims.oh_hell import cards as oh_hell
from tricklab.sims.rook import cards as rook

from .noise import Trial, equal_to, in_any_case, mangled

WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"]
RANKS = {rank: [rank, word, rank.replace("T", "10")] for rank, word in zip("23456789TJQKA", WORDS, strict=True)}
SUITS = {"S": ["S", "♠", "spades"], "H": ["H", "♥", "hearts"], "D": ["D", "♦", "diamonds"], "C": ["C", "♣", "clubs"]}
NUMBERS = {str(number): [str(number)] for number in range(1, 15)}
COLOURS = {"R": ["R", "red"], "Y": ["Y", "yellow"], "G": ["G", "green"], "B": ["B", "black", "K"]}
GAMES = [(oh_hell, RANKS, SUITS, "{rank}{suit}"), (rook, NUMBERS, COLOURS, "{suit}{rank}")]


def trial(chance):
    game = reader, ranks, suits, form = chance.choice(GAMES)
    if (kind := chance.random()) < 0.35:
        return row_of_parts(chance, *game)
    hand = chance.sample([(rank, suit) for rank in ranks for suit in suits], chance.randint(1, 13))
    style = chance.choice(["{rank}{suit}", "{suit}{rank}", "{rank} of {name}", "{name} {rank}", "by suit"])
    if style == "by suit":
        hand.sort(key=lambda card: card[1])
        words = [
            f"{suits[suit][1]}{chance.choice([' ', ': '])}{' '.join(rank for rank, its in hand if its == suit)}"
            for suit in sorted({suit for _, suit in hand})
        ]
    else:
        words = [style.format(rank=ranks[rank][-1], suit=suit, name=max(suits[suit], key=len)) for rank, suit in hand]
    cards = [form.format(rank=rank, suit=suit) for rank, suit in hand]
    if reader is rook and chance.random() < 0.4:
        words, cards = [*words, chance.choice(["Rook", "bird"])], [*cards, "Rook"]
    text = in_any_case(chance, chance.choice([" ", ", ", ",", "; ", "\n", "\t", "\xa0"]).join(words))
    if kind < 0.6:
        return Trial(text, reader.read_cards, equal_to(cards), True)
    text = mangled(chance, text)

    def check(found):
        assert reader.read_cards(" ".join(found)) == found
        assert not any(unicodedata.category(letter) == "No" for letter in text), "a power or a fraction became a rank"
        # Every number that was typed is some card's, but for a note's 0 and the number of its first line.
        plain = re.sub(r"^\W*1[.)]|(?<![0-9])0(?![0-9])", "", unicodedata.normalize("NFKC", visible(text)))
        typed = re.findall(r"[0-9]+" if reader is rook else "10|[2-9]", plain)
        read = [re.sub("[RYGBSHDC]", "", card).replace("T", "10") for card in found]
        assert all(read.count(number.lstrip("0")) >= typed.count(number) for number in typed), found

    return Trial(text, reader.read_cards, check)


def visible(text):
    return re.sub("[\u200b\ufeff]", "", text)


def row_of_parts(chance, reader, ranks, suits, form):
    """Whatever is made of it, each rank is read once, with the nearest suit on one side of it."""
    parts, text = [], ""
    for _ in range(chance.randint(1, 9)):
        is_rank = chance.random() < 0.6
        name = chance.choice(list(ranks if is_rank else suits))
        word = chance.choice((ranks if is_rank else suits)[name])
        may_touch = parts and len(word) <= 2 and parts[-1][2] and (reader is oh_hell or parts[-1][0] != is_rank)
        text += chance.choice([" ", " ", ", ", "\n", *[""] * 3 * bool(may_touch)]) + word
        parts.append((is_rank, name, len(word) <= 2))

    def check(found):
        places = [place for place, part in enumerate(parts) if part[0]]
        assert len(found) == len(places), found
        for card, place in zip(found, places, strict=True):
            sides = [name for is_rank, name, _ in parts[:place] if not is_rank][-1:]
            sides += [name for is_rank, name, _ in parts[place:] if not is_rank][:1]
            assert card in [form.format(rank=parts[place][1], suit=suit) for suit in sides], found

    return Trial(text, reader.read_cards, check)
