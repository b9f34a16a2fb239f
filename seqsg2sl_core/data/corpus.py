"""A prepared corpus: `corpus.json` for the words, and the scenes of each split as flat arrays.

A split holds every usable scene. Flags mark the relationships that make up the benchmark.
"""

import hashlib
import json
from array import array
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from ..errors import InputError
from ..files import atomic, read_json, write_text
from ..scene import Box, Layout, Relationship, SceneGraph

FORMAT = 1
SPLITS = ("train", "val", "test")
BENCHMARK_RELATIONSHIPS = 9

# name -> (array type code, columns)
_ARRAYS = {
    "canvases": ("d", 2), "object_ends": ("q", 1), "relationship_ends": ("q", 1),
    "names": ("i", 1), "boxes": ("f", 4),
    "relationships": ("i", 3), "relationship_flags": ("b", 1),
}  # fmt: skip


def subgraph(layout: Layout, chosen: Sequence[int]) -> Layout:
    """The chosen relationships, in that order, and their objects, in the layout's order."""
    graph = layout.graph
    nodes, relationships = _renumbered([graph.relationships[index] for index in chosen])
    part = SceneGraph([graph.objects[node] for node in nodes], relationships, id=graph.id)
    return Layout(part, layout.width, layout.height, [layout.boxes[node] for node in nodes])


def _renumbered(triplets: Sequence[tuple[int, str, int]]) -> tuple[list[int], list[Relationship]]:
    """The objects that the triplets use, in order, and the triplets with indices into that list."""
    nodes = sorted({node for subject, _, target in triplets for node in (subject, target)})
    place = {node: index for index, node in enumerate(nodes)}
    return nodes, [Relationship(place[s], predicate, place[o]) for s, predicate, o in triplets]


@dataclass(frozen=True)
class Split:
    """The arrays of `_ARRAYS`. Scene i owns the rows up to `object_ends[i]` and `relationship_ends[i]`."""

    ids: list[str | int]
    arrays: dict[str, np.ndarray]

    def rows(self) -> Iterator[tuple[slice, slice]]:
        """Each scene's rows of objects and of relationships."""
        objects, relationships = ([0, *self.arrays[key].tolist()] for key in ("object_ends", "relationship_ends"))
        for index in range(len(self.ids)):
            yield slice(*objects[index : index + 2]), slice(*relationships[index : index + 2])


@dataclass(frozen=True)
class Corpus:
    folder: Path
    names: list[str]
    predicates: list[str]
    name_aliases: dict[str, str]
    predicate_aliases: dict[str, str]
    benchmark_words: dict[str, list[str]]  # "objects" and "predicates"
    ids: dict[str, list[str | int]]
    report: dict[str, int]

    @classmethod
    def open(cls, folder: str | Path) -> "Corpus":
        path = Path(folder) / "corpus.json"
        if not path.is_file():
            raise InputError(f"{folder}: no corpus here; `seqsg2sl data fetch` or `seqsg2sl data prepare` makes one")
        header = read_json(path)
        try:
            if (version := header.pop("format")) == FORMAT:
                return cls(Path(folder), **header)
        except (KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: damaged, or not a corpus ({error})") from None
        raise InputError(f"{path}: corpus format {version} needs a newer release; this one reads {FORMAT}")

    @property
    def fingerprint(self) -> str:
        """Tells one corpus's training scenes from another's."""
        return hashlib.sha256(self.split("train").arrays["boxes"].tobytes()).hexdigest()[:12]

    def split(self, name: str) -> Split:
        if name not in SPLITS:
            raise InputError(f"there is no split {name!r}; choose from {', '.join(SPLITS)}")
        path = self.folder / f"{name}.safetensors"
        try:
            arrays = load_file(path)
        except (SafetensorError, FileNotFoundError) as error:
            raise InputError(f"{path}: missing or damaged ({error}); prepare the corpus again") from None
        if arrays.keys() != _ARRAYS.keys() or len(arrays["canvases"]) != len(self.ids[name]):
            raise InputError(f"{path}: does not belong to corpus.json; prepare the corpus again")
        return Split(self.ids[name], arrays)

    def benchmark(self, split: str, limit: int | None = BENCHMARK_RELATIONSHIPS) -> list[Layout]:
        """The benchmark's scenes, each cut to its first `limit` relationships and their objects."""
        part = self.split(split)
        arrays, layouts = part.arrays, []
        for index, (objects, relationships) in enumerate(part.rows()):
            kept = arrays["relationships"][relationships][arrays["relationship_flags"][relationships] > 0][:limit]
            if not len(kept):
                continue
            nodes, triplets = _renumbered([(s, self.predicates[p], o) for s, p, o in kept.tolist()])
            names = [self.names[name] for name in arrays["names"][objects][nodes].tolist()]
            graph = SceneGraph(names, triplets, id=part.ids[index])
            width, height = arrays["canvases"][index].tolist()
            layouts.append(Layout(graph, width, height, arrays["boxes"][objects][nodes].tolist()))
        return layouts


@dataclass
class CorpusWriter:
    """Collects scenes in a few bytes an object, then writes the folder."""

    _names: dict[str, int] = field(default_factory=dict)
    _predicates: dict[str, int] = field(default_factory=dict)
    _ids: dict[str, list[str | int]] = field(default_factory=lambda: {split: [] for split in SPLITS})
    _arrays: dict[str, dict[str, array]] = field(
        default_factory=lambda: {split: {key: array(code) for key, (code, _) in _ARRAYS.items()} for split in SPLITS}
    )

    def add(
        self,
        split: str,
        scene_id: str | int,
        canvas: tuple[float, float],
        objects: Sequence[tuple[str, Box]],
        relationships: Sequence[Relationship],
        benchmark_relationships: Collection[int],
    ) -> None:
        arrays = self._arrays[split]
        self._ids[split].append(scene_id)
        arrays["canvases"].extend(canvas)
        for name, box in objects:
            arrays["names"].append(self._names.setdefault(name, len(self._names)))
            arrays["boxes"].extend(box)
        for index, (subject, predicate, target) in enumerate(relationships):
            number = self._predicates.setdefault(predicate, len(self._predicates))
            arrays["relationships"].extend((subject, number, target))
            arrays["relationship_flags"].append(index in benchmark_relationships)
        arrays["object_ends"].append(len(arrays["names"]))
        arrays["relationship_ends"].append(len(arrays["relationship_flags"]))

    def save(self, folder: Path, **header: Any) -> Corpus:
        """Write the splits, then `corpus.json` with the rest of Corpus's fields from `header`."""
        for split, arrays in self._arrays.items():
            shaped = {
                key: np.array(values).reshape(-1, columns) if (columns := _ARRAYS[key][1]) > 1 else np.array(values)
                for key, values in arrays.items()
            }
            with atomic(folder / f"{split}.safetensors") as draft:
                save_file(shaped, draft)
        header |= {"format": FORMAT, "names": list(self._names), "predicates": list(self._predicates), "ids": self._ids}
        write_text(folder / "corpus.json", json.dumps(header))
        return Corpus.open(folder)
