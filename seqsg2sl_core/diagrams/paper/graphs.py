"""The paper's three graphs of a diagram (AI2D, G and G+C), with its four features."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from ..ai2d_rst import RST_TYPES
from ..dataset import Sample
from ..diagram import ELEMENT_TYPES, Diagram, Element

GRAPH_NAMES = ("AI2D", "G", "G+C")


class Graph(NamedTuple):
    features: np.ndarray  # [nodes, features]
    edges: np.ndarray  # [2, edges]: sources and targets, sorted by target, with self-loops
    types: np.ndarray  # [nodes]


def paper_graph(sample: Sample, name: str) -> Graph:
    size = sample.diagram.size or extent(sample.diagram)
    if name == "AI2D":
        return _graph(sample.diagram.elements, ELEMENT_TYPES, size, ai2d_edges(sample.diagram))
    assert sample.rst is not None
    connections = sample.rst.connectivity if name == "G+C" else ()
    return _graph(sample.rst.elements, RST_TYPES, size, sample.rst.grouping, connections)


def extent(diagram: Diagram) -> tuple[float, float]:
    """Stands in for the size of a missing image."""
    points = np.vstack([np.zeros((1, 2)), *(outline for outline in diagram.outlines if outline is not None)])
    width, height = points.max(0) + 1
    return width, height


def layout_features(element: Element, size: tuple[float, float]) -> tuple[float, float, float, float]:
    """Centre x / W, centre y / H, area / (W * H) and solidity; zeros for an element with no shape."""
    if element.outline is None:
        return 0, 0, 0, 0
    low, high = element.outline.min(0), element.outline.max(0)
    centre, solidity = (low + high) / 2, 1.0
    if element.is_rectangle:
        area = np.prod(high - low + 1)
    else:
        start, end = element.outline, np.roll(element.outline, -1, axis=0)
        cross = start[:, 0] * end[:, 1] - end[:, 0] * start[:, 1]
        area = abs(cross.sum()) / 2
        if area:  # an outline that crosses itself can put its centroid outside its box
            centre = np.clip(cross @ (start + end) / (3 * cross.sum()), low, high)
        try:
            solidity = min(area / ConvexHull(start).volume, 1.0)
        except (QhullError, ValueError):  # a point or a line is its own hull
            solidity = 1.0
    return centre[0] / size[0], centre[1] / size[1], area / (size[0] * size[1]), solidity


def ai2d_edges(diagram: Diagram) -> list[tuple[int, int]]:
    """A mediated relationship runs origin - arrow - head - destination; of two heads, the nearer serves."""
    elements = diagram.elements
    heads = defaultdict(list)
    for origin, destination, connector in diagram.relationships:
        if connector is None and elements[destination].kind == "arrowHeads":
            heads[origin].append(destination)
    centres = [np.zeros(2) if outline is None else outline.mean(0) for outline in diagram.outlines]
    edges = []
    for origin, destination, connector in diagram.relationships:
        if connector is None:
            edges.append((origin, destination))
        else:
            _, tip = min(
                (np.hypot(*centres[end] - centres[destination]), end) for end in heads[connector] or [connector]
            )
            edges += [(origin, connector), (tip, destination)]
    return edges


def _graph(
    elements: Sequence[Element],
    types: Sequence[str],
    size: tuple[float, float],
    undirected: Sequence[tuple[int, int]],
    directed: Iterable[tuple[int, int]] = (),
) -> Graph:
    pairs = {*undirected, *((b, a) for a, b in undirected), *directed, *((i, i) for i in range(len(elements)))}
    source, target = edges = np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2).T
    # An LSTM reads neighbours in order, and files list elements by type. Shuffling keeps that order from giving
    # the type away; the self-loop comes last.
    shuffled = np.random.default_rng(len(pairs)).random(len(pairs))
    return Graph(
        np.array([layout_features(element, size) for element in elements], dtype=np.float32).reshape(-1, 4),
        edges[:, np.lexsort((shuffled, source == target, target))],
        np.array([types.index(element.kind) for element in elements], dtype=np.int64),
    )
