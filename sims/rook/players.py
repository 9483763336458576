"""The players of Rook, and what their parameters mean.

Points are those of the 120-point game with nine cards each. They are scaled to the rules in force.
"""

from ..players.parameter import Parameter
from ..players.populations import traits_of
from ..players.roster import MISJUDGEMENT, Roster, Style, search_parameters

_BIDDING = (
    Parameter("optimism", 0, -40, 40, "Points added to the limit of every hand."),
    Parameter("base", 33.65, 0, 100, "The limit of a flat hand with no top card, before the nest."),
    Parameter("nest_help", 23.25, 0, 40, "Points expected from a nest of five cards."),
    Parameter("safe_burial", 23, 0, 30, "Points more where counters may be put back and won again."),
    Parameter("trump_length", 9.4, 0, 30, "Points for each trump beyond an even share of the hand."),
    Parameter("long_trumps", 3, 0, 20, "Points more for each trump beyond half the hand.", since=2),
    Parameter("top_trump", 11.5, 0, 30, "Points for the best trump, be it the Rook or a number."),
    Parameter("top_pair", 9, 0, 30, "Points more for the two best trumps together.", since=2),
    Parameter("high_trumps", 5.85, 0, 20, "Points for the next trump; the two after it count half as much each."),
    Parameter("rook", 0, 0, 50, "Points more if that is the Rook, which then cannot be caught."),
    Parameter("no_top_rook", 19.7, 0, 40, "Points added to every hand when there is no such Rook to fear."),
    Parameter("trump_counters", 0.24, 0, 1, "The share of the counters held in trumps that is added, the Rook's too."),
    Parameter("side_tops", 9.2, 0, 20, "Points for the highest card of a side colour."),
    Parameter("side_seconds", 1.5, 0, 20, "Points for the second highest."),
    Parameter("voids", 3.5, 0, 40, "Points for each side colour that is missing; half as many for a single card."),
    Parameter("first_lead", 1.5, 0, 20, "Points for having the first lead."),
    Parameter("long_hands", 1.3, 0, 15, "Points taken off with ten cards each; twice that with thirteen.", since=2),
    Parameter("top_caution", 0.68, 0, 1, "How much of a count above three quarters of the points is discounted."),
    Parameter("least_values", 12, 0, 100, "Pass at any price unless the cards count this much more than a flat hand."),
    Parameter("partner_bid", 5.5, 0, 30, "Points added once partner has bid."),
    Parameter("partner_passed", 0, 0, 30, "Points taken off once partner has passed without bidding."),
    Parameter("over_partner", 11, 0, 60, "Points to spare that it takes to raise partner's own high bid."),
    Parameter("push", -4.5, -20, 30, "Points added to keep the opponents from having the bid."),
    Parameter("defence", 1.5, 0, 15, "Points less than that for each top card, which wins in defence too.", since=2),
    Parameter("behind", 2, 0, 40, "Points added when a whole game behind; less when closer."),
    Parameter("ahead", 7.5, 0, 40, "Points taken off when a whole game ahead; less when closer.", since=2),
    Parameter("save_game", 6, 0, 60, "Points added to outbid opponents who are about to win.", since=2),
    Parameter("nearly_home", 3, 0, 60, "Points taken off when what defenders often take would win the game."),
    Parameter("misjudgement", 0, 0, 40, "The usual error, in points, when counting a hand."),
)
_NEST = (
    Parameter("bury", 1, 0, 1, "From 0.5, put unsafe counters in the nest, where the rules let them be won back."),
    Parameter("void_first", 6.5, 0, 10, "How many cards longer a colour seems, for voiding, if a winner in it stays."),
    Parameter("keep_guards", 2, 0, 6, "How many cards longer a colour seems, for voiding, with a high card to guard."),
)
_PLAY = (
    Parameter("draw_length", 1, 1, 8, "As bidder without the best trump, the trumps needed to go on leading them."),
    Parameter(
        "spare_trumps", 2, 0, 14, "Once the opponents have none, lead all trumps but one a loser and this many more."
    ),
    Parameter("draws_low", 1, 0, 1, "From 0.5, draw trumps with the lowest of equal winners.", since=2),
    Parameter("drives_high", 1, 0, 1, "From 0.5, drive out the best trump with a high one.", since=2),
    Parameter("leads_through", 1, 0, 1, "From 0.5, lead a counter through the bidder, toward partner.", since=2),
    Parameter("cashes_first", 0, 0, 1, "From 0.5, a defender opens with a sure winner instead of a low card."),
    Parameter("gamble", 1, 0, 14, "Defending in second seat, give a counter to a lead that this many cards can beat."),
    Parameter("read_partner", 1, 0, 1, "From 0.5, do so only if partner's voids leave it a chance.", since=2),
    Parameter("risks_counters", 1, 0, 1, "From 0.5, a defender beats a card with a counter if it must.", since=2),
    Parameter("ruff_fear", 1, 0, 10, "A colour with fewer than this many cards unseen is expected to be ruffed."),
    Parameter("feed_risk", 0, 0, 4, "Feed partner's card although this many unseen cards could still beat it."),
    Parameter("ruff_price", 3.5, 0, 40, "Points that must be on a trick to ruff it instead of throwing an idle card."),
    Parameter("ruff_length", 3, 0, 8, "With this many trumps, the bidders ruff any trick. 0 is never.", since=2),
    Parameter("rook_price", 8, 0, 60, "Points that must be on a trick to spend the Rook on it while able to follow."),
    Parameter("cover_trumps", 10, 0, 40, "Under this many points, the bidder covers a trump, high.", since=2),
    Parameter("bank_tops", 1, 0, 1, "From 0.5, win with a side colour's top counter while it is safe.", since=2),
    Parameter("last_trick", 2, 0, 8, "With this many cards left, save a last trump for the last trick, if that pays."),
    Parameter("memory", 15, 0, 15, "How many ranks, from the top down, are remembered once played."),
    Parameter("slips", 0, 0, 1, "The share of cards that are played without thought."),
)

_FIRST_DEFAULTS = {
    **{"base": 51, "nest_help": 15.5, "safe_burial": 16.5, "trump_length": 10.5, "top_trump": 4},
    **{"high_trumps": 9.5, "no_top_rook": 12, "side_tops": 4, "side_seconds": 3.5, "voids": 9.5, "first_lead": 0.5},
    **{"top_caution": 0.69, "least_values": 10, "partner_bid": 4.5, "over_partner": 7.5, "push": -2.5, "behind": 1},
    **{"nearly_home": 0, "spare_trumps": 1},
}
_UNTUNED = {
    **{"base": 28, "nest_help": 22, "safe_burial": 14, "trump_length": 11, "top_trump": 11},
    **{"high_trumps": 6, "rook": 18, "no_top_rook": 1, "trump_counters": 0.5, "side_tops": 3},
    **{"side_seconds": 4, "voids": 20, "first_lead": 3, "top_caution": 0.78, "least_values": 20},
    **{"partner_bid": 5, "partner_passed": 5, "over_partner": 12, "push": 2, "behind": 5},
    **{"nearly_home": 2, "void_first": 4, "keep_guards": 1, "spare_trumps": 0, "ruff_price": 5},
    **{"rook_price": 5},
}

_TRAITS = traits_of(
    Parameter("boldness", 0, -40, 40, "Points by which they overrate every hand."),
    Parameter("bid_noise", 0, 0, 40, "Their usual error, in points, when counting a hand."),
    ranks=15,
)
_CLUB = (
    {"player": "strong", "share": 2}
    | {"boldness": (-6, 2), "bid_noise": (0, 4), "card_noise": (0, 0.1), "memory": (8, 15)},
    {"player": "strong", "share": 4}
    | {"boldness": (-13, 4), "bid_noise": (2, 8), "card_noise": (0.05, 0.4), "memory": (3, 12)},
    {"player": "heuristic-1", "share": 4}
    | {"boldness": (-16, 0), "bid_noise": (2, 9), "card_noise": (0, 0.25), "memory": (3, 15)},
)

ROSTER = Roster(
    "rook",
    {"random": (), "heuristic": _BIDDING + _NEST + _PLAY, "strong": (MISJUDGEMENT,), "expert": search_parameters(2500)},
    {
        "heuristic": Style("heuristic", "A sound partner: counts the hand, draws trumps, feeds and starves tricks."),
        "novice": Style(
            "heuristic",
            "Counts roughly, ignores partner and the score, remembers only the top cards, and slips now and then.",
            {
                **dict.fromkeys(("partner_bid", "partner_passed", "read_partner", "last_trick"), 0),
                **dict.fromkeys(("behind", "ahead", "save_game", "nearly_home"), 0),
                **{"misjudgement": 15, "memory": 3, "slips": 0.1},
            },
        ),
        "timid": Style("heuristic", "Bids only what is nearly sure, and never pushes.", {"optimism": -20}),
        "bold": Style("heuristic", "Counts on the nest, and hates to defend.", {"optimism": 10}),
        "untuned": Style("heuristic", "The values that tuning starts from, kept as a yardstick.", _UNTUNED),
        "strong": Style("strong", "A small network that has learned from hundreds of millions of hands."),
        "strong-1": Style("strong", "The first strong, kept as a yardstick and for the runs that began with it."),
        "club": Style(
            "population",
            "People, drawn afresh for each deal or game: cautious or bold, sharp or careless.",
            people=_CLUB,
        ),
        "expert": Style("expert", "Checks each of strong's choices by playing out deals that fit what it has seen."),
        "random": Style("random", "Any legal call, discards, trumps or card, each as likely as another."),
    },
    untunable=frozenset({"optimism", "misjudgement", "memory", "slips"}),
    traits=_TRAITS,
    earlier_defaults={1: _FIRST_DEFAULTS},
    decisions=("bid", "trump", "discard", "play"),
)
