"""The players of Rook, and what their parameters mean.

Points are those of the 120-point game with nine cards each. They are scaled to the rules in force.
"""

from ..players import Parameter, Roster, Style

_BIDDING = (
    Parameter("optimism", 0, -40, 40, "Points added to the limit of every hand."),
    Parameter("base", 28, 0, 100, "The limit of a flat hand with no top card, before the nest."),
    Parameter("nest_help", 22, 0, 40, "Points expected from a nest of five cards."),
    Parameter("safe_burial", 14, 0, 30, "Points more where counters may be put back and won again."),
    Parameter("trump_length", 11, 0, 30, "Points for each trump beyond an even share of the hand."),
    Parameter("top_trump", 11, 0, 30, "Points for the best trump, be it the Rook or a number."),
    Parameter("high_trumps", 6, 0, 20, "Points for the next trump; the two after it count half as much each."),
    Parameter("rook", 18, 0, 50, "Points more if that is the Rook, which then cannot be caught."),
    Parameter("no_top_rook", 1, 0, 40, "Points added to every hand when there is no such Rook to fear."),
    Parameter("trump_counters", 0.5, 0, 1, "The share of the counters held in trumps that is added, the Rook's too."),
    Parameter("side_tops", 3, 0, 20, "Points for the highest card of a side colour."),
    Parameter("side_seconds", 4, 0, 20, "Points for the second highest."),
    Parameter("voids", 20, 0, 40, "Points for each side colour that is missing; half as many for a single card."),
    Parameter("first_lead", 3, 0, 20, "Points for having the first lead."),
    Parameter("top_caution", 0.78, 0, 1, "How much of a count above three quarters of the points is discounted."),
    Parameter("least_values", 20, 0, 100, "Pass at any price unless the cards count this much more than a flat hand."),
    Parameter("partner_bid", 5, 0, 30, "Points added once partner has bid."),
    Parameter("partner_passed", 5, 0, 30, "Points taken off once partner has passed without bidding."),
    Parameter("over_partner", 12, 0, 60, "Points to spare that it takes to raise partner's own high bid."),
    Parameter("push", 2, -20, 30, "Points added to keep the opponents from having the bid."),
    Parameter("behind", 5, 0, 40, "Points added when a whole game behind; less when closer."),
    Parameter("nearly_home", 2, 0, 60, "Points taken off when what defenders often take would win the game."),
    Parameter("misjudgement", 0, 0, 40, "The usual error, in points, when counting a hand."),
)
_NEST = (
    Parameter("bury", 1, 0, 1, "From 0.5, put unsafe counters in the nest, where the rules let them be won back."),
    Parameter("void_first", 4, 0, 10, "How many cards longer a colour seems, for voiding, if a winner in it stays."),
    Parameter("keep_guards", 1, 0, 6, "How many cards longer a colour seems, for voiding, with a high card to guard."),
)
_PLAY = (
    Parameter("draw_length", 1, 1, 8, "As bidder without the best trump, the trumps needed to go on leading them."),
    Parameter(
        "spare_trumps", 0, 0, 14, "Once the opponents have none, lead all trumps but one a loser and this many more."
    ),
    Parameter("cashes_first", 0, 0, 1, "From 0.5, a defender opens with a sure winner instead of a low card."),
    Parameter("gamble", 1, 0, 14, "Defending in second seat, give a counter to a lead that this many cards can beat."),
    Parameter("ruff_fear", 1, 0, 10, "A colour with fewer than this many cards unseen is expected to be ruffed."),
    Parameter("feed_risk", 0, 0, 4, "Feed partner's card although this many unseen cards could still beat it."),
    Parameter("ruff_price", 5, 0, 40, "Points that must be on a trick to ruff it instead of throwing an idle card."),
    Parameter("rook_price", 5, 0, 60, "Points that must be on a trick to spend the Rook on it while able to follow."),
    Parameter("last_trick", 2, 0, 8, "With this many cards left, save a last trump for the last trick, if that pays."),
    Parameter("memory", 15, 0, 15, "How many ranks, from the top down, are remembered once played."),
    Parameter("slips", 0, 0, 1, "The share of cards that are played without thought."),
)

ROSTER = Roster(
    "rook",
    {"random": (), "heuristic": _BIDDING + _NEST + _PLAY},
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
        "timid": Style("heuristic", "Bids only what is nearly sure, and never pushes.", {"optimism": -20, "push": 0}),
        "bold": Style("heuristic", "Counts on the nest, and hates to defend.", {"optimism": 10}),
        "random": Style("random", "Any legal call, discards, trumps or card, each as likely as another."),
    },
)
