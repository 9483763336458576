"""The players of Rook, and what their parameters mean.

Points are those of the 120-point game with nine cards each. They are scaled to the rules in force.
"""

from ..players.player import Parameter
from ..players.roster import MISJUDGEMENT, Roster, Style, search_effort

_BIDDING = (
    Parameter("optimism", 0, -40, 40, "Points added to the limit of every hand."),
    Parameter("base", 51, 0, 100, "The limit of a flat hand with no top card, before the nest."),
    Parameter("nest_help", 15.5, 0, 40, "Points expected from a nest of five cards."),
    Parameter("safe_burial", 16.5, 0, 30, "Points more where counters may be put back and won again."),
    Parameter("trump_length", 10.5, 0, 30, "Points for each trump beyond an even share of the hand."),
    Parameter("top_trump", 4, 0, 30, "Points for the best trump, be it the Rook or a number."),
    Parameter("high_trumps", 9.5, 0, 20, "Points for the next trump; the two after it count half as much each."),
    Parameter("rook", 0, 0, 50, "Points more if that is the Rook, which then cannot be caught."),
    Parameter("no_top_rook", 12, 0, 40, "Points added to every hand when there is no such Rook to fear."),
    Parameter("trump_counters", 0.24, 0, 1, "The share of the counters held in trumps that is added, the Rook's too."),
    Parameter("side_tops", 4, 0, 20, "Points for the highest card of a side colour."),
    Parameter("side_seconds", 3.5, 0, 20, "Points for the second highest."),
    Parameter("voids", 9.5, 0, 40, "Points for each side colour that is missing; half as many for a single card."),
    Parameter("first_lead", 0.5, 0, 20, "Points for having the first lead."),
    Parameter("top_caution", 0.69, 0, 1, "How much of a count above three quarters of the points is discounted."),
    Parameter("least_values", 10, 0, 100, "Pass at any price unless the cards count this much more than a flat hand."),
    Parameter("partner_bid", 4.5, 0, 30, "Points added once partner has bid."),
    Parameter("partner_passed", 0, 0, 30, "Points taken off once partner has passed without bidding."),
    Parameter("over_partner", 7.5, 0, 60, "Points to spare that it takes to raise partner's own high bid."),
    Parameter("push", -2.5, -20, 30, "Points added to keep the opponents from having the bid."),
    Parameter("behind", 1, 0, 40, "Points added when a whole game behind; less when closer."),
    Parameter("nearly_home", 0, 0, 60, "Points taken off when what defenders often take would win the game."),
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
        "spare_trumps", 1, 0, 14, "Once the opponents have none, lead all trumps but one a loser and this many more."
    ),
    Parameter("cashes_first", 0, 0, 1, "From 0.5, a defender opens with a sure winner instead of a low card."),
    Parameter("gamble", 1, 0, 14, "Defending in second seat, give a counter to a lead that this many cards can beat."),
    Parameter("ruff_fear", 1, 0, 10, "A colour with fewer than this many cards unseen is expected to be ruffed."),
    Parameter("feed_risk", 0, 0, 4, "Feed partner's card although this many unseen cards could still beat it."),
    Parameter("ruff_price", 3.5, 0, 40, "Points that must be on a trick to ruff it instead of throwing an idle card."),
    Parameter("rook_price", 8, 0, 60, "Points that must be on a trick to spend the Rook on it while able to follow."),
    Parameter("last_trick", 2, 0, 8, "With this many cards left, save a last trump for the last trick, if that pays."),
    Parameter("memory", 15, 0, 15, "How many ranks, from the top down, are remembered once played."),
    Parameter("slips", 0, 0, 1, "The share of cards that are played without thought."),
)

_UNTUNED = {
    **{"base": 28, "nest_help": 22, "safe_burial": 14, "trump_length": 11, "top_trump": 11},
    **{"high_trumps": 6, "rook": 18, "no_top_rook": 1, "trump_counters": 0.5, "side_tops": 3},
    **{"side_seconds": 4, "voids": 20, "first_lead": 3, "top_caution": 0.78, "least_values": 20},
    **{"partner_bid": 5, "partner_passed": 5, "over_partner": 12, "push": 2, "behind": 5},
    **{"nearly_home": 2, "void_first": 4, "keep_guards": 1, "spare_trumps": 0, "ruff_price": 5},
    **{"rook_price": 5},
}

ROSTER = Roster(
    "rook",
    {"random": (), "heuristic": _BIDDING + _NEST + _PLAY, "strong": (MISJUDGEMENT,), "expert": (search_effort(2500),)},
    {
        "heuristic": Style("heuristic", "A sound partner: counts the hand, draws trumps, feeds and starves tricks."),
        "novice": Style(
            "heuristic",
            "Counts roughly, ignores partner and the score, remembers only the top cards, and slips now and then.",
            {
                **dict.fromkeys(("partner_bid", "partner_passed", "behind", "nearly_home", "last_trick"), 0),
                **{"misjudgement": 15, "memory": 3, "slips": 0.1},
            },
        ),
        "timid": Style("heuristic", "Bids only what is nearly sure, and never pushes.", {"optimism": -20}),
        "bold": Style("heuristic", "Counts on the nest, and hates to defend.", {"optimism": 10}),
        "untuned": Style("heuristic", "The values that tuning starts from, kept as a yardstick.", _UNTUNED),
        "strong": Style("strong", "A small network that has learned from hundreds of millions of hands."),
        "expert": Style("expert", "Checks each of strong's choices by playing out deals that fit what it has seen."),
        "random": Style("random", "Any legal call, discards, trumps or card, each as likely as another."),
    },
    untunable=frozenset({"optimism", "misjudgement", "memory", "slips"}),
)
