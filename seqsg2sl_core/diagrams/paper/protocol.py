"""How much an experiment searches and repeats, and how it splits the diagrams."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np


@dataclass(frozen=True)
class Budget:
    """The defaults are the paper's protocol, with the ranges of its Tables 1 and 2."""

    runs: int = 20
    trials: int = 100
    epochs: int = 100
    search_splits: int = 100  # trials take turns among this many shuffles
    learning_rates: tuple[float, float] = (1e-4, 1e-2)
    node_batch_sizes: tuple[int, int] = (2, 16)
    graph_batch_sizes: tuple[int, int] = (4, 32)
    hidden_sizes: tuple[int, int] = (5, 30)
    l2_penalties: tuple[float, float] = (1e-5, 1e-3)


BUDGETS = {
    "paper": Budget(),
    # Few trials, so they keep to the part of each range that trains quickly.
    "small": Budget(
        trials=5, search_splits=1, learning_rates=(2e-3, 1e-2), node_batch_sizes=(12, 16), graph_batch_sizes=(16, 32)
    ),
}


class Split(NamedTuple):
    train: list[int]
    validation: list[int]
    test: list[int]


def shuffled_split(count: int, seed: int, number: int, search: bool = False) -> Split:
    """85 / 7.5 / 7.5 per cent for run `number`, or 85 / 15 from other shuffles for a search."""
    order = np.random.default_rng([seed, number, search]).permutation(count).tolist()
    held_out = max(1, round(count * 0.075))
    train, test = count - 2 * held_out, count if search else count - held_out
    return Split(order[:train], order[train:test], order[test:])
