"""Augmentation (section 3.4): any subset of a graph's relationships, in any order, is a training example too."""

import math
from collections.abc import Sequence
from itertools import permutations
from random import Random

from ..scene import PAPER_RELATIONSHIPS, Layout, SceneGraph
from .corpus import renumbered


def draw_subset(count: int, random: Random) -> tuple[int, ...]:
    """Up to nine of `count` relationships, in a random order."""
    return tuple(random.sample(range(count), random.randint(1, min(count, PAPER_RELATIONSHIPS))))


def correspondences(count: int, random: Random, most: int) -> list[tuple[int, ...]]:
    """At most `most` distinct ordered subsets. The first is the graph as listed, cut to nine."""
    sizes = range(1, min(count, PAPER_RELATIONSHIPS) + 1)
    found = dict.fromkeys([tuple(range(sizes[-1]))])
    if sum(math.perm(count, size) for size in sizes) <= most:
        return list(found | dict.fromkeys(order for size in sizes for order in permutations(range(count), size)))
    while len(found) < most:
        found[draw_subset(count, random)] = None
    return list(found)


def subgraph(layout: Layout, chosen: Sequence[int]) -> Layout:
    """The chosen relationships, in that order, and their objects, in the layout's order."""
    graph = layout.graph
    nodes, relationships = renumbered([graph.relationships[index] for index in chosen])
    part = SceneGraph([graph.objects[node] for node in nodes], relationships, id=graph.id)
    return Layout(part, layout.width, layout.height, [layout.boxes[node] for node in nodes])
