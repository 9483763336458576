"""Records: typed in any usual way, or with one line spoilt, which must not change what the others say."""

import re

from tricklab.sims.records.reading import parse_record

from .hands import OH_HELLS, ROOK, SMALL_DECK, dealt, move
from .noise import Trial, in_any_case, mangled, spoilt

NAMES = ["North", "East", "South", "West", "Far Corner"]


def lines_of(chance, rules, names):
    """Each as its key, its value, and the bids or cards that it makes."""
    hand, seats = dealt(chance, rules), len(names)
    lines = [("dealer", names[-1], [])]
    lines += [
        (name, " ".join(hand.hand(seat)), [])
        for seat, name in enumerate(names)
        if rules is ROOK or chance.random() < 0.2
    ]
    lines += [] if rules is ROOK else [("turn-up", hand.turn_up, [])]
    bids = []
    while hand.phase in ("bidding", "auction"):
        bids.append(move(chance, hand))
    lines.append((chance.choice(["bids", "auction"]), chance.choice([" ", ", "]).join(map(str, bids)), bids))
    if hand.phase == "nest":
        discards, trump = move(chance, hand)
        lines += [("discards", " ".join(discards), []), ("trump", trump, [])]
    while hand.phase == "play":
        trick = [move(chance, hand) for _ in range(seats)]
        lines.append(("trick", " ".join(trick), trick))
    return lines, hand.scores()


def trial(chance):
    rules = chance.choice([*OH_HELLS, ROOK])
    names, scores = NAMES[: rules.players], []
    changes = SMALL_DECK if rules is ROOK else {"hook": rules.hook}
    heading = [("game", rules.game), ("players", ", ".join(names)), *(("set", f"{k}={v}") for k, v in changes.items())]
    heading += [] if rules is ROOK else [("scoring", rules.scoring.name)]
    lines = [(*each, []) for each in chance.sample(heading, len(heading))]
    for number in range(1, chance.randint(1, 2) + 1):
        first = chance.randrange(len(names))
        more, scored = lines_of(chance, rules, names[first:] + names[:first])
        lines += [(f"hand {number}", None, []), *more]
        scores.append((first, scored))
    colon, end = chance.choice([": ", ":", " : ", ":\t"]), chance.choice(["", "", " ", " # a note", "\n"])
    texts = [in_any_case(chance, key if value is None else key + colon + value) + end for key, value, _ in lines]
    if chance.random() < 0.25:
        return stopped(chance, lines, texts, len(heading))
    at, kind = chance.randrange(len(lines)), chance.random()
    touched = texts[at]
    if kind < 0.5:
        texts[at] = spoilt(chance, touched)
    elif kind < 0.6:
        texts[at] = chance.choice(["", f"{touched}\n{touched}", chance.choice(texts)])
    text = chance.choice(["", "", "Friday's game\n\n"]) + "\n".join(texts)
    if 0.6 <= kind < 0.7:
        return Trial(mangled(chance, text), parse_record, check_form)

    def check(record):
        check_form(record)
        if record.entries[-1].hand.stop:  # which the review then says
            assert kind < 0.6, "a sound record was taken to stop"
            assert not any(line[1] is None for line in lines[at + 1 :]), "the slip was earlier"
            return
        made = [each.made for entry in record.entries for each in entry.hand.decisions if each.kind != "nest"]
        if kind >= 0.7 or not lines[at][2]:
            # A Rook hand may lack a seat's cards, or end in a renege. A line may have become a copy of one with moves.
            is_whole = kind >= 0.7 or (rules is not ROOK and texts.count(texts[at]) == 1)
            assert not is_whole or made == [each for line in lines for each in line[2]], made
        else:
            before, after = ([each for line in part for each in line[2]] for part in (lines[:at], lines[at + 1 :]))
            assert made[: len(before)] == before, made
            assert any(entry.hand.renege for entry in record.entries) or made[len(made) - len(after) :] == after, made
        # A line that was blanked, or became a note or another good line, no longer says what it did.
        is_unsaid = 0.5 <= kind < 0.6 or not re.search(
            r"^[^#]*\w\W*[:=\s]\W*\w", re.sub(r"(\W)\W+", r"\1 ", re.sub(r"#.*", "", texts[at], flags=re.S))
        )
        if kind >= 0.7 or not (is_unsaid or re.match(r"(?i)\W*set\W", texts[at])):
            assert record.rules == rules, record.rules
        if kind >= 0.7 or not (is_unsaid or lines[at][2] or lines[at][0] in ("set", "turn-up", "trump", "discards")):
            assert [
                (e.seating[0], e.hand.scores[: len(each[1])]) for e, each in zip(record.entries, scores, strict=True)
            ] == scores

    return Trial(text, parse_record, check, kind >= 0.7)


def stopped(chance, lines, texts, heading):
    """Cut off at the end of a line or anywhere, and perhaps without some players' cards."""
    end = chance.randint(heading + 1, len(lines))
    kept = [place for place in range(end) if lines[place][0] not in NAMES or chance.random() < 0.8]
    text = "\n".join(texts[place] for place in kept)
    is_torn = chance.random() < 0.5
    moves = [each for place in kept for each in lines[place][2]]

    def check(record):
        check_form(record)
        assert not any(entry.hand.stop for entry in record.entries[:-1])
        made = [each.made for entry in record.entries for each in entry.hand.decisions if each.kind != "nest"]
        written = iter(moves)
        assert all(each in written for each in made[: len(made) - is_torn]), made
        last = record.entries[-1].hand
        assert bool(last.stop) != bool(last.scores)
        assert is_torn or last.stop or last.doubt or end == len(lines) or lines[end][1] is None, "passed for whole"

    # Without a player's cards, an earlier hand of Rook needs its nest, and Oh Hell's hook is that of a smaller hand.
    is_sound = not is_torn and len(kept) == end and sum(lines[place][0] in NAMES for place in kept) >= 8
    return Trial(text[: len(text) - chance.randint(1, 8)] if is_torn else text, parse_record, check, is_sound)


def check_form(record):
    assert record.entries
    assert len({name.casefold() for name in record.names}) == record.rules.players
    assert all(sorted(entry.seating) == [*range(record.rules.players)] for entry in record.entries)
