import pytest

from tricklab import analysis, reports, sims


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: sims.OhHellHand.deal("standard"), "sims.OhHell"),
        (lambda: sims.OhHellHand(sims.OhHell(), None), "Give 4 hands"),
        (lambda: sims.OhHellGame(sims.Rook()), "sims.OhHell"),
        (lambda: sims.RookHand.deal("tournament"), "sims.Rook"),
        (lambda: sims.RookHand.deal(sims.Rook(), seed=[1]), "seed"),
        (lambda: sims.RookGame(sims.OhHell()), "sims.Rook"),
        (lambda: sims.OhHell().scores("five"), "hand size"),
        (lambda: analysis.simulate("rook"), "Give the rules"),
        (lambda: analysis.simulate(sims.Rook(), table=sims.player("oh-hell")), "plays oh-hell"),
        (lambda: reports.show({}), "Only a result"),
    ],
)
def test_a_likely_mistake_in_python_names_its_cause(mistake, cause):
    with pytest.raises(sims.InputError, match=cause):
        mistake()
