"""The habits that the guide to Rook weighs, each as parameters of `heuristic`."""

from ....sims.rook.rules import Rook
from ....sims.running.runner import Runner
from ...studies.habits import Way, habit, measured
from ...studies.results import Habits

_HABITS = (
    habit("Count your hand before you bid", "guessing to within an eighth of the points", misjudgement=15),
    (
        Way("When in doubt, pass", "stopping a twelfth of the points too low", {"optimism": -10}),
        Way("When in doubt, bid on", "going a twelfth of the points too high", {"optimism": 10}),
    ),
    habit("Bid on the length of your trumps", "counting high cards alone", trump_length=0, long_trumps=0, base=47),
    habit(
        "Bid on your top cards",
        "counting length alone",
        **dict.fromkeys(("top_trump", "top_pair", "high_trumps", "side_tops", "side_seconds"), 0),
        base=50,
    ),
    habit("Leave the bid with your partner", "raising partner as you would an opponent", over_partner=0),
    habit("Do not push the opponents past your own limit", "pushing them two steps further", push=6),
    habit("As bidder, draw trumps even without the best one", "leading them only when you hold it", draw_length=8),
    habit("Put loose counters in the nest", "keeping every counter", bury=0),
    habit("Remember which cards have gone", "remembering none", memory=0),
    habit("Give partner counters only on a safe trick", "giving them while a few cards could beat it", feed_risk=4),
    habit("Ruff a trick that has counters on it", "saving your trumps for rich tricks", ruff_price=30, ruff_length=0),
    habit("Keep a trump for the last trick", "playing it as it comes", last_trick=0),
)


def study(rules: Rook, hands: int, runner: Runner) -> Habits:
    return measured(rules, _HABITS, hands, runner)
