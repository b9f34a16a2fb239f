"""How sure a corpus mean is. Resampling is seeded, so the same scores always give the same answer.

It is done here in numpy, as importing scipy.stats would take longer than most scoring does.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError

RESAMPLES = 1000
SWAPS = 4999
_BLOCK = 50_000  # draws held at once

Numbers = Sequence[float] | np.ndarray


class PairedTest(NamedTuple):
    """The first system's mean less the second's, its 95% interval, and a two-sided p-value."""

    difference: float
    interval: tuple[float, float]
    p_value: float


def bootstrap_interval(values: Numbers) -> tuple[float, float]:
    """The 95% percentile bootstrap interval of the mean."""
    sample, random = np.sort(_checked(values)), np.random.default_rng(0)  # sorted, so that their order cannot matter
    if sample[0] == sample[-1]:
        return float(sample[0]), float(sample[0])
    means = [sample.take(random.integers(len(sample), size=shape)).mean(1) for shape in _blocks(RESAMPLES, len(sample))]
    low, high = np.quantile(np.concatenate(means), [0.025, 0.975])
    return float(low), float(high)


def paired_test(scores_a: Numbers, scores_b: Numbers) -> PairedTest:
    """Compare two systems on the same scenes. The p-value comes from swapping the two at random in each scene."""
    if len(scores_a) != len(scores_b):
        raise InputError(f"a paired test needs the same scenes, but got {len(scores_a)} and {len(scores_b)} scores")
    gaps, random = _checked(scores_a) - _checked(scores_b), np.random.default_rng(0)
    total = gaps.sum()
    least = abs(total) - 1e-9 * np.abs(gaps).sum()  # rounding must not break ties
    as_large = sum(
        int((np.abs(total - 2 * (random.integers(2, size=shape, dtype=bool) * gaps).sum(1)) >= least).sum())
        for shape in _blocks(SWAPS, len(gaps))
    )
    return PairedTest(float(gaps.mean()), bootstrap_interval(gaps), (as_large + 1) / (SWAPS + 1))


def _checked(values: Numbers) -> np.ndarray:
    sample = np.asarray(values, dtype=float)
    if sample.ndim != 1 or not len(sample) or not np.isfinite(sample).all():
        raise InputError("statistics need one finite number for each scene, and at least one scene")
    return sample


def _blocks(trials: int, count: int) -> Iterator[tuple[int, int]]:
    """Shapes that together hold `trials` rows of `count` draws."""
    rows = max(1, _BLOCK // count)
    for start in range(0, trials, rows):
        yield min(rows, trials - start), count
