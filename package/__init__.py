"""Simulation and advice for two bidding card games, Oh Hell and Kentucky Rook.

    from tricklab import analysis, reports, sims

    advice = analysis.advise_bid(sims.OhHell(), "AS KS 7H", turn_up="5S")
    reports.show(advice)

`sims` has the rules and the players, `analysis` the questions to ask, and `reports` the text, figures and pages.
"""

__version__ = "0.1.0"
