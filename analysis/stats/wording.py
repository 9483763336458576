"""Estimates as they are written in a sentence or a table."""

from math import ceil, floor, isfinite, isnan

from .estimates import Estimate, scaled


def points(estimate: Estimate, decimals: int = 2, unit: str = "", sign: str = "") -> str:
    """`6.21 ±0.04`, taking the wider side of the interval and rounding it up."""
    if isnan(estimate.value):
        return "-"
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low)
    if not isfinite(reach):  # one trial bounds nothing
        return f"{estimate.value:{sign}z,.{decimals}f}{unit} ±?"
    shown = -floor(-reach * 10**decimals + 1e-9) / 10**decimals
    return f"{estimate.value:{sign}z,.{decimals}f}{unit} ±{shown:,.{decimals}f}"


def percent(estimate: Estimate, decimals: int = 1, sign: str = "") -> str:
    return points(scaled(estimate, 100), decimals, "%", sign)


def percent_range(estimate: Estimate) -> str:
    """`100% (34 to 100)`, for a chance from so few cases that its interval is lopsided."""
    value, low, high = scaled(estimate, 100)
    return "-" if isnan(value) else f"{value:.0f}% ({floor(low + 1e-9)} to {ceil(high - 1e-9)})"


def lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
