"""What a review says of hands that ended early, or that might have been read otherwise."""

from collections.abc import Iterator

from ...sims.core.record import Stop
from ...sims.errors import listing
from ...sims.records.reading import Entry, GameRecord


def notes_on(record: GameRecord) -> Iterator[str]:
    for entry in record.entries:
        title = f"Game {entry.game}, hand" if record.entries[-1].game > 1 else "Hand"
        names = [record.names[person] for person in entry.seating]
        if entry.hand.renege:
            yield f"{title} {entry.number}: {_renege(entry, names)}"
        if entry.hand.doubt:
            yield f"{title} {entry.number}: {entry.hand.doubt}"
        if stop := entry.hand.stop:
            unjudged = _unjudged(stop, names, is_any_judged=bool(entry.hand.decisions))
            yield f"{title} {entry.number} stops {stop.place}, so it has no score and no luck.{unjudged}"


def _renege(entry: Entry, names: list[str]) -> str:
    seat, _, trick, card, _ = entry.hand.decisions[-1]
    scores = entry.hand.scores
    return (
        f"{names[seat]} reneged with {card} at trick {trick}. That side loses the bid, {-scores[seat]:g}, and the "
        f"other scores the {scores[seat - 1]:g} that it had taken."
    )


def _unjudged(stop: Stop, names: list[str], *, is_any_judged: bool) -> str:
    """Sentences, led by a space."""
    if not stop.unjudged:
        return " Every choice up to there is judged." if is_any_judged else ""
    unknown = sorted({seat for seat, kind in stop.unjudged if kind == "bid"})
    in_part = sorted({seat for seat, _ in stop.unjudged if seat not in unknown})
    sentences = []
    if unknown:
        who = listing((names[seat] for seat in unknown), "and")
        sentences.append(f" The choices of {who} cannot be judged without the cards that were dealt.")
    for seat in in_part:
        kinds = dict.fromkeys(kind for each, kind in stop.unjudged if each == seat)
        what = listing(("play" if kind == "card" else kind for kind in kinds), "and")
        sentences.append(f" {names[seat]}'s {what} cannot be judged without all the cards that they held then.")
    return "".join(sentences)
