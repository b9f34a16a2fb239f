"""Read one AI2D-RST annotation: the grouping graph G and the connectivity graph C."""

from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from .diagram import Diagram, Element

RST_TYPES = ("text", "blobs", "arrows", "group", "imageConsts")
COARSE_CLASS = {
    **dict.fromkeys(("table", "horizontal", "vertical"), "tabular"),
    **dict.fromkeys(("network", "cycle"), "connected"),
    **dict.fromkeys(("cross-section", "cut-out", "exploded"), "sectional"),
    **dict.fromkeys(("illustration", "photograph", "diagrammatic"), "pictorial"),
    "mixed": "mixed",
}


@dataclass(frozen=True, eq=False)
class RstGraphs:
    elements: tuple[Element, ...]
    grouping: tuple[tuple[int, int], ...]  # undirected
    connectivity: tuple[tuple[int, int], ...]  # source, target


def rst_from_json(annotation: Any, diagram: Diagram) -> RstGraphs:
    """`diagram` is the AI2D annotation of the same name, which holds the geometry."""
    try:
        connectivity = annotation.get("connectivity") or {}
        kinds = {node["id"]: node["data"]["kind"] for node in annotation["grouping"]}
        for name, attributes in connectivity.get("nodes", ()):
            if name not in kinds:
                kinds[name] = attributes["kind"]
        grouping = [
            (node["id"], other["nodeTo"]) for node in annotation["grouping"] for other in node.get("adjacencies", ())
        ]
        connections = [(source, target) for source, target, *_ in connectivity.get("edges", ())]
        dangling = {end for edge in grouping + connections for end in edge} - kinds.keys()
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"not an AI2D-RST annotation: {cause}") from None
    if dangling:
        raise InputError(f"an edge names {min(dangling, key=str)!r}, which is not a node")
    shapes = {element.id: element for element in diagram.elements}
    elements = []
    for name, kind in kinds.items():
        if kind not in RST_TYPES:
            raise InputError(f"node {name!r} has the kind {kind!r}; expected one of {', '.join(RST_TYPES)}")
        if kind in ("group", "imageConsts"):
            elements.append(Element(name, kind, None))
        elif name in shapes:
            elements.append(shapes[name]._replace(kind=kind))
        else:
            raise InputError(f"node {name!r} has no shape in the AI2D annotation")
    index = {name: i for i, name in enumerate(kinds)}
    return RstGraphs(
        tuple(elements),
        tuple((index[a], index[b]) for a, b in grouping),
        tuple((index[a], index[b]) for a, b in connections),
    )
