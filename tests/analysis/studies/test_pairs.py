import numpy as np
import pytest

from tricklab import analysis, reports, sims
from tricklab.analysis.stats.folds import FOLDS
from tricklab.analysis.studies.pairs import Skill, dependence


def skill(names, seed, **lifts):
    """Each lift has a standard error of about 0.008."""
    random = np.random.default_rng(seed)
    samples = {name: lift + np.append(0, random.normal(0, 0.001, FOLDS)) for name, lift in lifts.items()}
    return Skill(tuple(sims.player("oh-hell", name) for name in names), 1000, {}, samples)


def test_a_ranking_depends_on_the_pair_only_if_two_pairs_clearly_disagree():
    first = skill(("strong", "heuristic"), 0, exact=0.4, basic=0.3, binary=0.1)
    sentence, disputed = dependence([first, skill(("club", "novice"), 1, exact=0.2, basic=0.3, binary=0.1)])
    assert disputed == {"exact", "basic"}
    assert "more under exact than under basic with strong against heuristic, but for less with club against" in sentence
    sentence, disputed = dependence([first, skill(("club", "novice"), 1, exact=0.29, basic=0.3, binary=0.1)])
    assert not disputed
    assert "no two pairs clearly disagree" in sentence


def test_each_pairs_skill_is_what_that_pair_alone_would_show(capsys):
    variants = [sims.OhHell(schedule=[3, 2], scoring=each) for each in ("exact", "basic")]
    result = analysis.compare(variants, games=100, stronger="heuristic", weaker="novice")
    pairs = result.pairs.set_index(["stronger", "weaker"]).sort_index()
    assert set(pairs.index) == {("heuristic", "novice"), ("strong", "club"), ("club", "novice")}
    alone = analysis.compare(variants, games=100, stronger="strong", weaker="club", other_pairs=False)
    assert pairs.loc[("strong", "club"), "skill"].tolist() == pytest.approx(alone.variants["skill"].tolist())
    assert len(alone.pairs) == 2
    reports.show(result)
    assert "strong against club" in capsys.readouterr().out
