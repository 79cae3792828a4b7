"""A number with its uncertainty."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ALPHA = 0.05


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval. What is not known is NaN."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    @staticmethod
    def stored(value: float, low: float, high: float) -> "Estimate":
        """Times and their ratios are positive, or else not known."""
        if not value > 0:
            return Estimate()
        return Estimate(value, low, high) if low > 0 and high > 0 else Estimate(value)

    @property
    def known(self) -> bool:
        return math.isfinite(self.value)

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    def covers(self, value: float) -> bool:
        return self.low <= value <= self.high

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def inverse(self) -> "Estimate":
        return Estimate(1 / self.value, 1 / self.high, 1 / self.low)

    def widened(self, factor: float) -> "Estimate":
        return Estimate(self.value, self.low / factor, self.high * factor)
