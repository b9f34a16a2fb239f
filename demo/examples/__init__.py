"""The gallery. Each reference is an illustration drawn for the project, apart from any layout model's output."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from seqsg2sl_core.formats import parse_graph
from seqsg2sl_core.scene import Box, Layout, SceneGraph


@dataclass(frozen=True)
class Example:
    id: str
    title: str
    shows: str  # what to look for
    reference: Layout

    @property
    def graph(self) -> SceneGraph:
        return self.reference.graph


@cache
def examples() -> dict[str, Example]:
    """The examples by id, in the gallery's order."""
    gallery = {}
    for key, entry in tomllib.loads(Path(__file__).with_name("gallery.toml").read_text(encoding="utf-8")).items():
        graph = parse_graph("\n".join(entry["triplets"]))
        width, height = entry["canvas"]
        reference = Layout(graph, width, height, [Box(*entry["boxes"][label]) for label in graph.labels])
        gallery[key] = Example(key, entry["title"], entry["shows"], reference)
    return gallery


def example_of(graph: SceneGraph) -> Example | None:
    """The example with the same triplets and objects as `graph`, in any order."""
    return next((example for example in examples().values() if _content(example.graph) == _content(graph)), None)


def _content(graph: SceneGraph) -> list[str]:
    return sorted(text.lower() for text in (*graph.labels, *map(graph.triplet, range(len(graph.relationships)))))
