import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from tricklab.sims.engine.tally import Moments
from tricklab.sims.running.runner import Runner


@pytest.mark.parametrize("threads", [1, 3])
def test_every_trial_runs_once_and_in_order(threads):
    heard = []
    assert Runner(0, threads, lambda *told: heard.append(told)).total(list, 25, 10) == list(range(25))
    assert heard == [(0, 25), (10, 25), (20, 25), (25, 25)]


def test_an_interrupt_leaves_the_rest_of_a_long_run_unstarted():
    started, before = [], threading.active_count()

    def interrupt(done, total):
        if done >= 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Runner(0, 2, interrupt).total(lambda block: started.append(block) or 1, 10**15, 10)
    assert 5 <= len(started) <= 10
    assert threading.active_count() == before


@given(arrays(np.int64, st.tuples(st.integers(1, 3), st.integers(1, 9)), elements=st.integers(-(2**62), 2**62)))
def test_moments_are_exact_however_large(values):
    moments, exact = Moments.of(values), values.astype(object)
    assert moments.sums.tolist() == exact.sum(axis=1).tolist()
    assert moments.products.tolist() == (exact @ exact.T).tolist()


def test_long_tallies_do_not_overflow():
    moments = Moments.of(np.full((1, 100_000), 2**50 - 1))
    assert (moments + moments).products[0, 0] == 200_000 * (2**50 - 1) ** 2
