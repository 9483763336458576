"""Estimates as they are written in a sentence or a table."""

from math import ceil, floor, isfinite, isnan

from .estimates import Estimate, scaled


def points(estimate: Estimate, decimals: int = 2, unit: str = "", sign: str = "") -> str:
    """`6.21 ±0.04`, taking the wider side of the interval and rounding it up."""
    if isnan(estimate.value):
        return "-"
    if not isfinite(estimate.high - estimate.low):  # one trial bounds nothing
        return f"{estimate.value:{sign}z,.{decimals}f}{unit} ±?"
    return f"{estimate.value:{sign}z,.{decimals}f}{unit} ±{_reach(estimate, decimals):,.{decimals}f}"


def _reach(estimate: Estimate, decimals: int) -> float:
    parts: int = 10**decimals
    return ceil(max(estimate.high - estimate.value, estimate.value - estimate.low) * parts - 1e-9) / parts


def percent(estimate: Estimate, decimals: int = 1, sign: str = "") -> str:
    """A share whose ± would reach past 0 or 100 gets its range instead."""
    value, low, high = shown = scaled(estimate, 100)
    if not sign and 0 <= low < high <= 100 and _reach(shown, decimals) > round(min(value, 100 - value), decimals):
        return percent_range(estimate, decimals)
    return points(shown, decimals, "%", sign)


def percent_range(estimate: Estimate, decimals: int = 0) -> str:
    """`100% (34 to 100)`, for a chance whose interval is lopsided."""
    value, low, high = scaled(estimate, 100)
    if isnan(value):
        return "-"
    parts = 10**decimals
    ends = floor(low * parts + 1e-9) / parts, ceil(high * parts - 1e-9) / parts
    return f"{value:.{decimals}f}% ({ends[0]:.{decimals}f} to {ends[1]:.{decimals}f})"


def opening(words: str) -> str:
    return words[0].upper() + words[1:]


def lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
