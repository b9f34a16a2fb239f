"""Making boxes keep the relation rules, by the smallest moves on the grid that do it.

This is a min-conflicts search. A rule that stays broken weighs more each round, until boxes move to make room for it.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from ...rules import Condition, Test, passes, slack
from ...scene import Box
from .chains import closing_loops, spread

PATIENCE = 12  # rounds without a better layout
MOST_WORK = 60_000  # conditions weighed in all, which bounds the time for a large graph that contradicts itself
_SCALES = (0.15, 0.35, 0.55, 0.75, 1, 1.3, 1.7, 2.5)
_LENGTHS = (Test.HIGHER, Test.LEFT, Test.TOUCH)


def keep_rules(
    boxes: list[Box],
    conditions: Sequence[Condition],
    grid: tuple[int, int],
    given: Mapping[int, int],
    wanted: Sequence[Box] = (),
    patience: int = PATIENCE,
) -> list[Box]:
    """Boxes in whole cells, near to `wanted`, that break as few rules as the search can manage.

    `given` says how many of a box's first sides must stay.
    """
    margins = {one: slack(one.test, boxes[one.a], boxes[one.b]) for one in conditions}
    if all(margin > 1e-9 for margin in margins.values()):
        return boxes
    ranked = sorted(margins, key=lambda one: margins[one] <= 0)  # of a contradiction, what already holds stays
    impossible = set(closing_loops(ranked))
    usable = [one for one in ranked if one not in impossible and min(given.get(one.a, 0), given.get(one.b, 0)) < 4]
    first = _Search(list(boxes), usable, grid, given, wanted or boxes)
    if (broken := first.run(patience)) and (start := spread(boxes, usable, grid, given)) != boxes:
        second = _Search(list(start), usable, grid, given, start)
        if second.run(patience) < broken:
            return second.boxes
    return first.boxes


class _Search:
    def __init__(
        self,
        boxes: list[Box],
        conditions: list[Condition],
        grid: tuple[int, int],
        given: Mapping[int, int],
        wanted: Sequence[Box],
    ) -> None:
        self.boxes, self.grid, self.given, self.wanted = boxes, grid, given, wanted
        self.weights = {one._replace(relationship=None): 1.0 for one in conditions}
        self.own: dict[int, list[Condition]] = {}
        for condition in self.weights:
            self.own.setdefault(condition.a, []).append(condition)
            self.own.setdefault(condition.b, []).append(condition)
        self.work = 0

    def run(self, patience: int) -> int:
        """Leave the boxes as they were when the fewest rules were broken, and give that number."""
        best, fewest, waited = list(self.boxes), len(self.weights) + 1, 0
        while True:
            broken = [condition for condition in self.weights if not self._holds(condition)]
            if len(broken) < fewest:
                best, fewest, waited = list(self.boxes), len(broken), 0
            if not broken or waited == patience or self.work > MOST_WORK:
                break
            waited += 1
            for condition in broken:
                for reach in (False, True):
                    if not self._holds(condition) and self.work <= MOST_WORK:
                        self._improve(condition, reach)
                if not self._holds(condition):
                    self.weights[condition] *= 2
        self.boxes = best
        if not fewest:  # a rule that only just holds could fail by a rounding error once the layout is scaled
            for condition in self.weights:
                if self._slack(condition) < 1e-9:
                    self._improve(condition, reach=False)
        return fewest

    def _slack(self, condition: Condition) -> float:
        return slack(condition.test, self.boxes[condition.a], self.boxes[condition.b])

    def _holds(self, condition: Condition) -> bool:
        return passes(condition.test, self._slack(condition))

    def _improve(self, condition: Condition, reach: bool) -> None:
        moves = [self._best_move(node, reach) for node in (condition.a, condition.b) if self.given.get(node, 0) < 4]
        gain, node, box = max(moves)
        if gain > 1e-9:
            self.boxes[node] = box

    def _best_move(self, node: int, reach: bool) -> tuple[float, int, Box]:
        """Weigh every span across against every span down. The first of each is the box as it is."""
        box, wanted, given = self.boxes[node], self.wanted[node], self.given.get(node, 0)
        x, w = _spans(box.x, box.w, self.grid[0], reach, given > 0, given > 2)[:, :, None]
        y, h = _spans(box.y, box.h, self.grid[1], reach, given > 1, False)[:, None, :]
        cost = (_distance(x, w, wanted.x, wanted.w) + _distance(y, h, wanted.y, wanted.h)) * min(
            len(self.own[node]), 9
        ) ** 0.5
        for condition in self.own[node]:
            pair = [(x, y, w, h) if end == node else self.boxes[end] for end in (condition.a, condition.b)]
            margin = slack(condition.test, pair[0], pair[1], np)
            shortfall = -margin / 40 if condition.test in _LENGTHS else -margin
            cost += np.where(
                passes(condition.test, margin), margin < 1e-9, self.weights[condition] * (20 + 20 * shortfall)
            )
        self.work += len(self.own[node]) * (10 if reach else 1)
        across, down = divmod(int(cost.argmin()), cost.shape[1])
        moved = Box(int(x[across, 0]), int(y[0, down]), int(w[across, 0]), int(h[0, down]))
        return float(cost[0, 0] - cost[across, down]), node, moved


@lru_cache(maxsize=4096)
def _spans(start: int, length: int, cells: int, reach: bool, keep_start: bool, keep_length: bool) -> np.ndarray:
    """[2, m] starts and lengths: those with both ends within two cells or, with `reach`, also many anywhere."""
    spans = [(start + a, length + b - a) for a in (0, -1, 1, -2, 2) for b in (0, -1, 1, -2, 2)]
    if reach:
        lengths = sorted({min(max(round(length * scale), 1), cells) for scale in _SCALES})
        spans += [(first, size) for size in lengths for first in range(cells - size + 1)]
    fitting = [
        (first, size)
        for first, size in dict.fromkeys(spans)
        if first >= 0
        and 0 < size <= cells - first
        and (first == start or not keep_start)
        and (size == length or not keep_length)
    ]
    return np.array(fitting, float).T


def _distance(start: np.ndarray, length: np.ndarray, wanted_start: float, wanted_length: float) -> np.ndarray:
    shift = np.abs(start + length / 2 - wanted_start - wanted_length / 2) / (wanted_length + 2)
    stretch = np.abs(np.log(length / wanted_length))
    return shift + shift**2 / 4 + stretch + stretch**2
