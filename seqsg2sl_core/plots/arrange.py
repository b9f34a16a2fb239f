"""Where a graph's nodes go. Predicates are nodes too, which keeps labels, parallel edges and self-loops apart."""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import networkx as nx
import numpy as np

from ..errors import InputError
from ..scene import Box, SceneGraph
from .labels import label_width

NODE_FONT, PREDICATE_FONT = 14, 12.5  # pixels
MAX_DRAWN = 400  # objects and relationships together
_STEP = np.array([80.0, 46.0])  # from an object to its predicate; names are wide and low
_GAP = np.array([22.0, 18.0])  # room for an arrow between two names
_MARGIN = 14
_SHAPE = 4 / 3


class Arrangement(NamedTuple):
    """A picture's size, and a rectangle for each object and each predicate, in pixels."""

    width: float
    height: float
    nodes: tuple[Box, ...]
    predicates: tuple[Box, ...]


@lru_cache(maxsize=64)
def arrange(graph: SceneGraph) -> Arrangement:
    """Lay out each connected part by Kamada and Kawai's method, then pack the parts in rows."""
    count = len(graph.objects)
    if count + len(graph.relationships) > MAX_DRAWN:
        raise InputError(f"a graph is drawn up to {MAX_DRAWN} objects and relationships together")
    sizes = np.array(
        [(label_width(label) * NODE_FONT + 10, 26) for label in graph.labels]
        + [(label_width(predicate) * PREDICATE_FONT - 4, 16) for _, predicate, _ in graph.relationships]
    ).reshape(-1, 2)
    links = nx.DiGraph()
    links.add_nodes_from(range(len(sizes)))
    for middle, (subject, _, target) in enumerate(graph.relationships, count):
        links.add_edges_from([(subject, middle), (middle, target)])

    corners, parts = np.zeros_like(sizes), []
    for part in map(sorted, nx.weakly_connected_components(links)):
        local = {node: index for index, node in enumerate(part)}
        edges = tuple((local[a], local[b]) for a, b in links.edges(part))
        placed = _separated(_shape(edges, sum(node < count for node in part)) * _STEP, sizes[part]) - sizes[part] / 2
        corners[part] = placed - placed.min(axis=0)
        parts.append(part)
    extents = [(corners[part] + sizes[part]).max(axis=0) + _GAP for part in parts]
    for part, offset in zip(parts, _packed(extents), strict=True):
        corners[part] += offset + _MARGIN
    width, height = (corners + sizes).max(axis=0, initial=0) + _MARGIN
    boxes = tuple(map(Box._make, np.hstack([corners, sizes]).round(1).tolist()))
    return Arrangement(math.ceil(width), math.ceil(height), boxes[:count], boxes[count:])


@lru_cache(maxsize=256)
def _shape(edges: tuple[tuple[int, int], ...], objects: int) -> np.ndarray:
    """One connected part with edges about 1 long, turned to fit a page with its arrows running down and right."""
    if not edges:
        return np.zeros((1, 2))
    links = nx.Graph(edges)
    ends = {middle: frozenset(links[middle]) for middle in range(objects, len(links))}
    bundles = Counter(ends.values())
    # A predicate with no parallel sits on a straight arrow, so it is left out of the costly search.
    straight = {middle: list(pair) for middle, pair in ends.items() if len(pair) == 2 and bundles[pair] == 1}
    part = links.copy()
    part.remove_nodes_from(straight)
    part.add_edges_from(straight.values(), weight=2)
    found = nx.kamada_kawai_layout(part, pos=nx.circular_layout(list(nx.dfs_preorder_nodes(part, 0))))
    points = np.zeros(len(links), complex)
    points[list(found)] = [complex(*point) for point in found.values()]
    for middle, pair in straight.items():
        points[middle] = points[pair].mean()
    tails, heads = np.array(edges).T
    points /= np.abs(points[heads] - points[tails]).mean()
    axis = np.angle(((points - points.mean()) ** 2).sum()) / 2
    turns = points * np.exp(1j * (np.arange(24)[:, None] * np.pi / 12 - axis))  # (24, nodes)
    room = np.maximum((np.ptp(turns.real, axis=1) + 1) * _STEP[0] / _SHAPE, (np.ptp(turns.imag, axis=1) + 1) * _STEP[1])
    flow = (turns[:, heads] - turns[:, tails]).mean(axis=1)
    best = turns[np.argmin((room * (1 - 0.15 * flow.imag - 0.03 * flow.real)).round(3))]
    return np.column_stack([best.real, best.imag])


def _separated(centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Push overlapping names apart, and spread the whole part a little whenever pushing is not enough."""
    needed = (sizes[:, None] + sizes) / 2 + _GAP  # (nodes, nodes, 2)
    order = np.sign(np.subtract.outer(*[np.arange(len(sizes))] * 2))[..., None]
    centres = centres + np.arange(len(sizes))[:, None] * 1e-2  # so that spreading parts names on one spot
    for turn in range(1, 200):
        offsets = centres[:, None] - centres
        depths = needed - np.abs(offsets)
        rows, columns = np.nonzero((depths[..., 0] > 4) & (depths[..., 1] > 4) & (order[..., 0] != 0))
        if not len(rows):
            break
        axes = depths[rows, columns].argmin(axis=1)
        pushes = np.copysign(depths[rows, columns, axes] / 2, offsets[rows, columns, axes])
        np.add.at(centres, (rows, axes), pushes)
        if turn % 4 == 0:
            centres *= 1.06
    return centres


def _packed(extents: list[np.ndarray]) -> list[np.ndarray]:
    """The top left corner of each part, in rows of about the page's shape."""
    limit = max([math.sqrt(sum(w * h for w, h in extents) * _SHAPE) * 1.25, *(w for w, _ in extents)])
    offsets, x, y, row = [], 0.0, 0.0, 0.0
    for w, h in extents:
        if x + w > limit:
            x, y, row = 0, y + row, 0
        offsets.append(np.array([x, y]))
        x, row = x + w, max(row, h)
    return offsets
