"""The players of Oh Hell, and what their parameters mean."""

from ..players.parameter import Parameter
from ..players.populations import traits_of
from ..players.roster import MISJUDGEMENT, Roster, Style, search_parameters

_BIDDING = (
    Parameter("optimism", -0.14, -3, 3, "Tricks added to the count of a ten-card hand; smaller hands get less."),
    Parameter("no_trump_optimism", 0.13, -3, 3, "Tricks added to that when there are no trumps."),
    Parameter("zero_appeal", -0.07, -1, 2, "Extra liking for a bid of zero, as a share of what making a bid gains."),
    Parameter("side_honours", 0.65, 0, 1, "How far down a side suit cards count: 0 is aces and little else."),
    Parameter("trump_honours", 0.82, 0, 1, "How far down the trump suit cards count as winners by rank."),
    Parameter("small_trumps", 0.19, 0, 1, "The chance that a trump too low to win by rank wins by ruffing."),
    Parameter("long_trumps", 0.64, 0, 1, "The chance of a trick from a trump left after the others' have gone."),
    Parameter("long_suits", 0, 0, 1, "The same for a long suit when there are no trumps."),
    Parameter("short_suits", 0, 0, 1, "Tricks for each card that a side suit is short, with trumps to ruff it."),
    Parameter("guards", 0.32, 0, 1, "How much an honour loses for each small card missing beside it, as a bare king."),
    Parameter("ruff_fear", 0.55, 0, 1, "The chance that an opponent who can ruff a side winner does."),
    Parameter("lead_value", 0.38, 0, 1, "How much the first lead helps side cards in a small hand."),
    Parameter("heed_bids", 0.73, 0, 3, "How far high earlier bids lower the count, and low ones raise it."),
    Parameter("control", 1.03, 0, 3, "Confidence in steering the play toward whatever was bid."),
    Parameter("ducking", 1.27, 0, 6, "Without trumps, how much easier it is to avoid a trick than to find one."),
    Parameter("streaks", 1.41, 0, 2, "Without trumps, how far a small hand is expected to take every trick or none."),
    Parameter("misjudgement", 0.0, 0, 3, "The usual error, in tricks, when counting a ten-card hand."),
)
_PLAY = (
    Parameter("side_winners", 0.36, 0, 1, "During play, the tricks expected from the best card left in a side suit."),
    Parameter("side_depth", 0.7, 0, 1, "During play, how far below the best card of a suit others still count."),
    Parameter("no_trump_depth", 0.25, 0, 1, "The same when there are no trumps."),
    Parameter("trump_winners", 0.84, 0, 1.5, "During play, the tricks expected from the best trump left."),
    Parameter("trump_floor", 0.38, 0, 1, "What a small trump is worth beside the best one."),
    Parameter("exit_cards", 0.17, 0, 1, "Tricks that can be avoided for each of the lowest cards left in a side suit."),
    Parameter(
        "table_pressure", 0.54, 0, 1, "The share of the tricks that the others do not want that is expected too."
    ),
    Parameter("duck_margin", 1.08, -1, 3, "With this many tricks to spare, let a trick go although one is needed."),
    Parameter("ruff_margin", 1.13, -1, 3, "With this many tricks to spare, discard instead of ruffing."),
    Parameter("win_high_margin", 1.6, -1, 3, "With this many tricks to spare, win with a high card, not the cheapest."),
    Parameter(
        "unload_margin", 0.95, -1, 3, "With this many tricks to spare, throw high cards on tricks that are lost."
    ),
    Parameter("cash_margin", 1.19, -1, 3, "With this many tricks to spare, lead low instead of cashing a winner."),
    Parameter("guard_shortfall", 1.2, -1, 3, "This many tricks short, keep middling cards back from a likely loss."),
    Parameter("draw_shortfall", 0.69, -1, 3, "This many tricks short, lead high trumps."),
    Parameter("shed_middles", 1.4, 0, 4, "This many tricks before it unloads, throw middling cards first.", since=2),
    Parameter("unload_short", 1, 0, 1, "From 0.5, unload from suits of one or two cards first.", since=2),
    Parameter(
        "top_ruff_cost", 1.65, 0, 3, "Ruff this many tricks less readily with a trump that wins anyway.", since=2
    ),
    Parameter("spoil_margin", 0.6, 0, 2, "Let a trick go this much more readily to one whom it sets.", since=2),
    Parameter("memory", 13, 0, 13, "How many ranks, from the ace down, are remembered once played."),
    Parameter("slips", 0.0, 0, 1, "The share of cards that are played without thought."),
)

# Points for the lowest or the highest card of a suit. With none for anything, it leads by the margins above.
_LEADS = (
    Parameter(
        "lead_losers", 2.3, 0, 5, "Needing no more tricks, points for each unseen card that beats a lead.", since=2
    ),
    Parameter(
        "lead_winners", 1.1, 0, 3, "With no trump out, points off for each unseen card that beats a lead.", since=2
    ),
    Parameter("lead_untrumped", 0.8, 0, 3, "The same, when it needs tricks and holds no trump.", since=2),
    Parameter(
        "lead_short", 0.35, 0, 2, "Points off for each card held in the suit led; more early in the hand.", since=2
    ),
    Parameter("lead_singleton", 2.2, 0, 8, "Points for leading a singleton; more early in the hand.", since=2),
    Parameter("lead_unload", 0.6, 0, 2, "With a trick to spare, points for each unseen card below a lead.", since=2),
    Parameter(
        "lead_under", 6.5, 0, 12, "With a trick to spare, points for leading from the bottom of a suit.", since=2
    ),
    Parameter(
        "lead_run", 8, 0, 16, "Needing every trick, points for a winner, and twice as many for a high trump.", since=2
    ),
    Parameter("lead_lone_trump", 18, 0, 40, "Needing no trick, points for leading its only trump.", since=2),
    Parameter(
        "keep_winners", 2.9, 0, 10, "Holding a trump, points off for leading a suit in which it has the best.", since=2
    ),
    Parameter("keep_late_trumps", 5, 0, 15, "Points off for leading a trump in the last four tricks.", since=2),
    Parameter("keep_exit", 2, 0, 8, "Points off for leading the last low card of a longer suit.", since=2),
    Parameter(
        "void_fear", 2.7, 0, 10, "With tricks to spare, points off for a suit that someone has shown out of.", since=2
    ),
)

_HEED_SCORING = Parameter("heed_scoring", 1, 0, 1, "Below 0.5, bid and play as if the scoring were exact.")

_FIRST_DEFAULTS = {
    **{"side_depth": 0.66, "trump_winners": 1, "trump_floor": 0.33, "table_pressure": 0.58, "ruff_margin": 1.22},
    **{"win_high_margin": 1.83, "guard_shortfall": 1.09},
}
_UNTUNED = {
    **{"optimism": 0, "no_trump_optimism": 0, "zero_appeal": 0, "side_honours": 0.6, "trump_honours": 0.7},
    **{"small_trumps": 0.2, "long_trumps": 0.8, "long_suits": 0.15, "short_suits": 0.1, "guards": 0.2},
    **{"ruff_fear": 0.5, "lead_value": 0.4, "heed_bids": 0.7, "control": 1, "ducking": 1},
    **{"streaks": 0.8, "side_winners": 0.35, "side_depth": 0.35, "trump_winners": 0.9, "trump_floor": 0.5},
    **{"exit_cards": 0.1, "table_pressure": 0.55, "duck_margin": 1, "ruff_margin": 1.25, "win_high_margin": 0.75},
    **{"unload_margin": 0.75, "cash_margin": 1.5, "guard_shortfall": 0.75, "draw_shortfall": 1, "no_trump_depth": 0.35},
}

_TRAITS = traits_of(
    Parameter("boldness", 0, -3, 3, "Tricks by which they overrate a ten-card hand; smaller hands get less."),
    Parameter("bid_noise", 0, 0, 3, "Their usual error, in tricks, when counting a ten-card hand."),
    ranks=13,
)
_CLUB = (
    {"player": "strong", "share": 2}
    | {"boldness": (-0.4, 0.2), "bid_noise": (0, 0.3), "card_noise": (0, 0.15), "memory": (8, 13)},
    {"player": "strong", "share": 4}
    | {"boldness": (-1.0, 0.4), "bid_noise": (0.2, 0.6), "card_noise": (0.1, 0.5), "memory": (2, 10)},
    {"player": "heuristic-1", "share": 4}
    | {"boldness": (-0.8, 0.4), "bid_noise": (0.1, 0.5), "card_noise": (0, 0.3), "memory": (2, 13)},
)

ROSTER = Roster(
    "oh-hell",
    {
        "random": (),
        "heuristic": _BIDDING + _PLAY + _LEADS,
        "strong": (MISJUDGEMENT, _HEED_SCORING),
        "expert": search_parameters(4000),
    },
    {
        "heuristic": Style("heuristic", "A sound player: counts the hand, remembers the cards, plays to the bid."),
        "novice": Style(
            "heuristic",
            "Counts roughly, ignores the others' bids, remembers only aces and kings, and slips now and then.",
            {"misjudgement": 0.6, "heed_bids": 0, "memory": 2, "slips": 0.1},
        ),
        "timid": Style("heuristic", "Bids low, then ducks to stay there.", {"optimism": -0.85}),
        "bold": Style("heuristic", "Bids high, then fights for every trick.", {"optimism": 0.6}),
        "zero-hunter": Style("heuristic", "Bids zero on any hand that might get away with it.", {"zero_appeal": 0.4}),
        "untuned": Style("heuristic", "The values that tuning starts from, kept as a yardstick.", _UNTUNED),
        "strong": Style("strong", "A small network that has learned from hundreds of millions of hands."),
        "strong-1": Style("strong", "The first strong, kept as a yardstick and for the runs that began with it."),
        "club": Style(
            "population",
            "People, drawn afresh for each deal or game: cautious or bold, sharp or careless.",
            people=_CLUB,
        ),
        "expert": Style("expert", "Checks each of strong's choices by playing out deals that fit what it has seen."),
        "random": Style("random", "Any legal bid or card, each as likely as another."),
    },
    untunable=frozenset({"misjudgement", "memory", "slips"}),
    traits=_TRAITS,
    earlier_defaults={1: _FIRST_DEFAULTS},
    decisions=("bid", "play"),
)
