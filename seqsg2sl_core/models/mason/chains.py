"""Chains of 'left of' or of 'above', which no move of a single box can mend."""

from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from ...rules import Condition, Test
from ...scene import Box

_AXES = {Test.LEFT: 0, Test.HIGHER: 1}


def closing_loops(conditions: Iterable[Condition]) -> list[Condition]:
    """Each condition that the ones before it make impossible, as `b above a` is after `a above b`."""
    beyond: dict[tuple[Test, int], set[int]] = {}
    impossible = []
    for condition in conditions:
        test, a, b, _ = condition
        if test not in _AXES:
            continue
        beyond.setdefault((test, a), {a})
        if a in (further := beyond.setdefault((test, b), {b})):
            impossible.append(condition)
            continue
        for (own_test, _), reached in beyond.items():
            if own_test is test and a in reached:
                reached |= further
    return impossible


def spread(boxes: list[Box], conditions: list[Condition], grid: tuple[int, int], given: Mapping[int, int]) -> list[Box]:
    """The boxes, with each link of a chain in a column or row of its own. The conditions have no loops."""
    sides = [list(box) for box in boxes]
    for test, axis in _AXES.items():
        links = [(one.a, one.b) for one in conditions if one.test is test]
        before, after = _depths(links), _depths((b, a) for a, b in links)
        for node in before.keys() - {node for node, count in given.items() if count}:
            slot = grid[axis] / (before[node] + 1 + after[node])
            length = max(1, min(sides[node][2 + axis], int(slot)))
            sides[node][axis], sides[node][2 + axis] = max(0, int((before[node] + 0.5) * slot - length / 2)), length
    return list(map(Box._make, sides))


def _depths(links: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The longest chain that leads to each object."""
    earlier: dict[int, list[int]] = {}
    for a, b in links:
        earlier.setdefault(b, []).append(a)
    depths: dict[int, int] = {}
    for node in TopologicalSorter(earlier).static_order():
        depths[node] = max((1 + depths[other] for other in earlier.get(node, ())), default=0)
    return depths
