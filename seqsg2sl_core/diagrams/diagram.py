"""A diagram as values: its elements, their outlines and the relationships between them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

ELEMENT_TYPES = ("text", "blobs", "arrows", "arrowHeads", "imageConsts")


class Element(NamedTuple):
    id: str
    kind: str  # the type that the annotation gives it
    outline: np.ndarray | None  # [corners, 2] in pixels; the image constant has none
    is_rectangle: bool = False  # written as two corners, which the paper's features measure in their own way


class Relationship(NamedTuple):
    """Indices of elements. The connector is the arrow that mediates, if one does."""

    origin: int
    destination: int
    connector: int | None = None


@dataclass(frozen=True, eq=False)
class Diagram:
    elements: tuple[Element, ...]
    relationships: tuple[Relationship, ...] = ()
    size: tuple[int, int] | None = None  # of the image, where there is one
    notes: tuple[str, ...] = ()

    @property
    def outlines(self) -> list[np.ndarray | None]:
        return [element.outline for element in self.elements]

    @property
    def links(self) -> list[tuple[int, int]]:
        """Which elements are linked, with no direction or role: each pair once, the lower index first."""
        pairs: list[tuple[int, int]] = []
        for origin, destination, connector in self.relationships:
            pairs += [(origin, destination)] if connector is None else [(origin, connector), (connector, destination)]
        return sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
