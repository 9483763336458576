"""The players of Oh Hell, and what their parameters mean."""

from ..players import Parameter, Roster, Style

_BIDDING = (
    Parameter("optimism", 0.0, -3, 3, "Tricks added to the count of a ten-card hand; smaller hands get less."),
    Parameter("zero_appeal", 0.0, -1, 2, "Extra liking for a bid of zero, as a share of what making a bid gains."),
    Parameter("side_honours", 0.6, 0, 1, "How far down a side suit cards count: 0 is aces and little else."),
    Parameter("trump_honours", 0.7, 0, 1, "How far down the trump suit cards count as winners by rank."),
    Parameter("small_trumps", 0.2, 0, 1, "The chance that a trump too low to win by rank wins by ruffing."),
    Parameter("long_trumps", 0.8, 0, 1, "The chance of a trick from a trump left after the others' have gone."),
    Parameter("long_suits", 0.15, 0, 1, "The same for a long suit when there are no trumps."),
    Parameter("short_suits", 0.1, 0, 1, "Tricks for each card that a side suit is short, with trumps to ruff it."),
    Parameter("guards", 0.2, 0, 1, "How much an honour loses for each small card missing beside it, as a bare king."),
    Parameter("ruff_fear", 0.5, 0, 1, "The chance that an opponent who can ruff a side winner does."),
    Parameter("lead_value", 0.4, 0, 1, "How much the first lead helps side cards in a small hand."),
    Parameter("heed_bids", 0.7, 0, 3, "How far high earlier bids lower the count, and low ones raise it."),
    Parameter("control", 1.0, 0, 3, "Confidence in steering the play toward whatever was bid."),
    Parameter("ducking", 1.0, 0, 6, "Without trumps, how much easier it is to avoid a trick than to find one."),
    Parameter("streaks", 0.8, 0, 2, "Without trumps, how far a small hand is expected to take every trick or none."),
    Parameter("misjudgement", 0.0, 0, 3, "The usual error, in tricks, when counting a ten-card hand."),
)
_PLAY = (
    Parameter("side_winners", 0.35, 0, 1, "During play, the tricks expected from the best card left in a side suit."),
    Parameter("side_depth", 0.35, 0, 1, "During play, how far below the best card of a suit others still count."),
    Parameter("trump_winners", 0.9, 0, 1.5, "During play, the tricks expected from the best trump left."),
    Parameter("trump_floor", 0.5, 0, 1, "What a small trump is worth beside the best one."),
    Parameter("exit_cards", 0.1, 0, 1, "Tricks that can be avoided for each of the lowest cards left in a side suit."),
    Parameter(
        "table_pressure", 0.55, 0, 1, "The share of the tricks that the others do not want that is expected too."
    ),
    Parameter("duck_margin", 1.0, -1, 3, "With this many tricks to spare, let a trick go although one is needed."),
    Parameter("ruff_margin", 1.25, -1, 3, "With this many tricks to spare, discard instead of ruffing."),
    Parameter(
        "win_high_margin", 0.75, -1, 3, "With this many tricks to spare, win with a high card, not the cheapest."
    ),
    Parameter(
        "unload_margin", 0.75, -1, 3, "With this many tricks to spare, throw high cards on tricks that are lost."
    ),
    Parameter("cash_margin", 1.5, -1, 3, "With this many tricks to spare, lead low instead of cashing a winner."),
    Parameter("guard_shortfall", 0.75, -1, 3, "This many tricks short, keep middling cards back from a likely loss."),
    Parameter("draw_shortfall", 1.0, -1, 3, "This many tricks short, lead high trumps."),
    Parameter("memory", 13, 0, 13, "How many ranks, from the ace down, are remembered once played."),
    Parameter("slips", 0.0, 0, 1, "The share of cards that are played without thought."),
)

ROSTER = Roster(
    "oh-hell",
    {"random": (), "heuristic": _BIDDING + _PLAY},
    {
        "heuristic": Style("heuristic", "A sound club player: counts the hand, remembers the cards, plays to the bid."),
        "novice": Style(
            "heuristic",
            "Counts roughly, ignores the others' bids, remembers only aces and kings, and slips now and then.",
            {"misjudgement": 0.6, "heed_bids": 0, "memory": 2, "slips": 0.1},
        ),
        "timid": Style("heuristic", "Bids low, then ducks to stay there.", {"optimism": -0.7}),
        "bold": Style("heuristic", "Bids high, then fights for every trick.", {"optimism": 0.7}),
        "zero-hunter": Style("heuristic", "Bids zero on any hand that might get away with it.", {"zero_appeal": 0.4}),
        "random": Style("random", "Any legal bid or card, each as likely as another."),
    },
)
