"""A mean and its 95% interval."""

from math import sqrt
from typing import NamedTuple

Interval = tuple[float, float]


class Sums(NamedTuple):
    """The size, sum and sum of squares of a sample. Whole numbers add up alike in any order."""

    size: int
    total: int
    squares: int
    unit: int = 1  # each number in the sample stands for itself divided by this

    @property
    def mean(self) -> float:
        return self.total / (self.size * self.unit)

    @property
    def ci95(self) -> Interval | None:
        """Student's interval. A single score has none."""
        n = self.size
        if n < 2:
            return None
        variance = (n * self.squares - self.total**2) / (n * (n - 1))
        margin = t_975(n - 1) * sqrt(variance / n) / self.unit
        return self.mean - margin, self.mean + margin


def t_975(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher expansion where that is close."""
    if freedom <= 3:
        return (12.7062, 4.3027, 3.1824)[freedom - 1]
    z = 1.959963984540054
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
