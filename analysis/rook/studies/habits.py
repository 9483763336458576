"""The habits that the guide to Rook weighs, each as parameters of `heuristic`."""

from ....sims.engine.heuristics import ONE
from ....sims.rook.compiled.heuristic.counting import scale
from ....sims.rook.compiled.terms import terms_of
from ....sims.rook.rules import Rook
from ....sims.running.runner import Runner
from ...studies.habits import Way, habit, measured
from ...studies.results import Habits

_HABITS = (
    habit("Bid on the length of your trumps", "counting high cards alone", trump_length=0, long_trumps=0, base=47),
    habit(
        "Bid on your top cards",
        "counting length alone",
        **dict.fromkeys(("top_trump", "top_pair", "high_trumps", "side_tops", "side_seconds"), 0),
        base=50,
    ),
    habit("Raise your partner only with plenty to spare", "raising partner as you would an opponent", over_partner=0),
    habit("As bidder, draw trumps even without the best one", "leading them only when you hold it", draw_length=8),
    habit("Put loose counters in the nest", "keeping every counter", bury=0),
    habit("Remember which cards have gone", "remembering none", memory=0),
    habit("Give partner counters only on a safe trick", "giving them while a few cards could beat it", feed_risk=4),
    habit("Ruff a trick that has counters on it", "saving your trumps for rich tricks", ruff_price=30, ruff_length=0),
    habit("Keep a trump for the last trick", "playing it as it comes", last_trick=0),
)


def study(rules: Rook, hands: int, runner: Runner) -> Habits:
    def some(points: int) -> str:
        """Of the player's parameters, as they come out under these rules."""
        return f"about {points * scale(terms_of(rules)) / ONE:.0f} points"

    bidding = (
        habit("Count your hand before you bid", f"guessing to within {some(15)}", misjudgement=15),
        habit("Do not push the opponents past your own limit", f"pushing them {some(10)} further", push=5.5),
        (
            Way("When in doubt, pass", f"stopping {some(10)} too low", {"optimism": -10}),
            Way("When in doubt, bid on", f"going {some(10)} too high", {"optimism": 10}),
        ),
    )
    return measured(rules, [*bidding, *_HABITS], hands, runner)
