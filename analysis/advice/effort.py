"""How many deals a piece of advice takes, and the warnings that they call for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ...sims.errors import InputError
from ...sims.inputs import typed

BLOCK = 2000
MOST_DEALS = 10**9
MOST_DEALS_FOR_PRECISION = 50_000_000
UNLIKELY = 0.01
FEW_DEALS = 500


@dataclass(frozen=True)
class Effort:
    deals: int | None  # None for the usual number
    precision: float | None  # the half-width at which to stop before that
    is_as_first_released: bool = False  # a run that began then values and chooses on the same deals

    @classmethod
    def checked(cls, deals: object, precision: object) -> Self:
        if precision is None:
            return cls(None if deals is None else typed.count(deals, "the number of deals", most=MOST_DEALS), None)
        if deals is not None:
            raise InputError("Give either the number of deals or the precision, not both.")
        return cls(MOST_DEALS_FOR_PRECISION, typed.real_number(precision, "the precision, in points,", 0.001, 1e6))

    @property
    def races(self) -> bool:
        return not self.is_as_first_released and (self.deals is None or self.precision is not None)

    def warnings(self, reached: float, effective: float, heard: Iterable[tuple[str, float]]) -> list[str]:
        """`heard` pairs each thing that was said with the chance that the model says it."""
        notes = [
            f"{said} is very unlikely for such a player: about 1 deal in {float(f'{1 / chance:.1g}'):,.0f}. "
            "The advice assumes the hands that come nearest to it; check it, or seat other players at the table."
            for said, chance in heard
            if chance < UNLIKELY
        ]
        if effective < FEW_DEALS:
            notes.append(f"Only about {effective:,.0f} of the deals count in full, so the intervals are rough.")
        if self.precision is not None and reached > self.precision:
            notes.append(
                f"The limit of {self.deals:,} deals, or a stop, came before a precision of {self.precision:g} points."
            )
        return notes
