"""Scoring whole files: which scenes pair, what an output without boxes is worth, and the report.

The command line and the page both come through `score_files`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from .bacs import execute
from .errors import InputError
from .formats import BadRecord, read_records
from .formats.read import source_name
from .formats.records import place
from .scene import Box, BoxFormat, Layout, Scene
from .sleu import CorpusScore, PairedTest, paired_test, score_corpus, signature
from .sleu.metric import checked_ious
from .sleu.ngrams import check_reference


@dataclass(frozen=True)
class SceneFile:
    """Scenes under the name that messages give them. A BadRecord stands for an output that a model failed to make."""

    name: str
    records: Sequence[Scene | BadRecord]
    box_format: BoxFormat = "xywh"

    @classmethod
    def read(
        cls, path: str | Path, format: str | None = None, *, name: str | None = None, box_format: BoxFormat = "xywh"
    ) -> "SceneFile":
        records = []
        for record in read_records(path, format, name=name):
            if isinstance(record, BadRecord) and not record.recorded:
                raise record
            records.append(record)
        return cls(name or source_name(path), records, box_format)

    def id(self, index: int) -> str | int | None:
        record = self.records[index]
        return record.id if isinstance(record, BadRecord) else record.graph.id

    def place(self, index: int) -> str:
        return f"{self.name}: {place(index + 1, self.id(index))}"

    def prediction(self, index: int) -> Layout | None:
        """A scene's layout, from its boxes or else its words; None for an output that does not align."""
        scene = self.records[index]
        if isinstance(scene, BadRecord):
            return None
        if scene.bacs is not None and not any(scene.boxes):
            try:
                return execute(scene.bacs, scene.graph).layout
            except InputError:
                return None
        if any(box is None and node not in scene.graph.lone_objects for node, box in enumerate(scene.boxes)):
            return None
        return self._layout(index, scene)

    def reference(self, index: int) -> Layout:
        scene = self.records[index]
        if isinstance(scene, BadRecord):
            raise InputError(f"{self.place(index)}: a reference needs boxes, and this is an error record")
        return self._layout(index, scene, check_reference)

    def _layout(self, index: int, scene: Scene, check: Callable[[Layout], None] | None = None) -> Layout:
        try:
            if self.box_format != "xywh":
                scene = replace(scene, boxes=[box and Box.written_as(self.box_format, *box) for box in scene.boxes])
            if None in scene.boxes:  # an object in no relationship is never measured, so it needs no box
                lone, filler = set(scene.graph.lone_objects), Box(0, 0, 1, 1)
                scene = replace(
                    scene, boxes=[box or (filler if n in lone else None) for n, box in enumerate(scene.boxes)]
                )
            if check:
                check(scene.layout)
            return scene.layout
        except InputError as error:
            raise InputError(f"{self.place(index)}: {error}") from None


@dataclass(frozen=True)
class Report:
    """Everything is in the order of the predicted file. `against` and `tests` are empty without a second system."""

    signature: str
    results: Sequence[CorpusScore]  # one for each threshold
    against: Sequence[CorpusScore]
    tests: Sequence[PairedTest]
    notes: Sequence[str]
    predicted: Sequence[Layout | None]
    references: Sequence[Sequence[Layout]]

    def to_json(self) -> dict[str, Any]:
        results = [{"iou": result.iou} | _summary(result) for result in self.results]
        for result, other, test in zip(results, self.against, self.tests, strict=False):
            result["against"] = _summary(other)
            result["paired_test"] = test._asdict() | {"interval": list(test.interval)}
        return {"signature": self.signature, "count": len(self.predicted), "results": results}


def score_files(
    predicted: SceneFile,
    references: Sequence[SceneFile],
    ious: Sequence[float] = (0.5,),
    against: SceneFile | None = None,
) -> Report:
    """Score a file against one reference for each scene from each of `references`, and compare it with `against`.

    Scenes pair by id where all of both files have one, and otherwise by position.
    """
    ious, scenes = checked_ious(ious), range(len(predicted.records))
    if not references:
        raise InputError("SLEU needs at least one file of references")
    orders = [_partners(predicted, file) for file in references]
    truth = [[file.reference(order[at]) for file, order in zip(references, orders, strict=True)] for at in scenes]

    def score(file: SceneFile, order: Sequence[int]) -> tuple[list[Layout | None], list[CorpusScore], list[str]]:
        layouts, places = [file.prediction(index) for index in order], [file.place(index) for index in order]
        results = score_corpus(layouts, truth, ious, places=places)
        return layouts, results, _notes(file, order, layouts, results[0])

    layouts, results, notes = score(predicted, scenes)
    _, others, more_notes = score(against, _partners(predicted, against)) if against else ([], [], [])
    tests = [paired_test(ours.scores, theirs.scores) for ours, theirs in zip(results, others, strict=False)]
    return Report(signature(ious, [len(references)]), results, others, tests, notes + more_notes, layouts, truth)


def _partners(file: SceneFile, other: SceneFile) -> Sequence[int]:
    """For each scene of `file`, its index in `other`."""
    ours, theirs = _indices_by_id(file), _indices_by_id(other)
    sizes = f"{file.name} has {_counted(len(file.records), 'scene')} and {other.name} has {len(other.records):,}"
    if len(ours) < len(file.records) or len(theirs) < len(other.records):
        if len(file.records) != len(other.records):
            raise InputError(f"{sizes}; without an id on every scene they pair by position, so the counts must agree")
        return range(len(file.records))
    for owner, ids, lacking, known in ((file, ours, other, theirs), (other, theirs, file, ours)):
        if alone := [index for key, index in ids.items() if key not in known]:
            more = f", nor for {len(alone) - 1:,} more" if len(alone) > 1 else ""
            raise InputError(f"{owner.place(alone[0])}: {lacking.name} has no scene for this id{more} ({sizes})")
    return [theirs[key] for key in ours]


def _indices_by_id(file: SceneFile) -> dict[str, int]:
    """Ids compare as text, since tools write 7 and "7" for one image."""
    indices: dict[str, int] = {}
    for index in range(len(file.records)):
        if (id := file.id(index)) is not None and (first := indices.setdefault(str(id), index)) != index:
            raise InputError(
                f"{file.place(index)}: scene {first + 1} has the same id; give each scene an id of its own, "
                "and put a scene's further references in further files"
            )
    return indices


def _notes(file: SceneFile, order: Sequence[int], layouts: Sequence[Layout | None], result: CorpusScore) -> list[str]:
    notes = []
    if result.unaligned:
        first = order[layouts.index(None)]
        notes.append(
            f"{_counted(result.unaligned, 'output')} did not align or had no layout, and scored 0; "
            f"the first is {place(first + 1, file.id(first))}"
        )
    if result.empty_boxes:
        notes.append(f"{_counted(result.empty_boxes, 'predicted box')} had no area, and missed")
    if file.box_format == "xywh" and _look_like_corners([layout for layout in layouts if layout]):
        notes.append(
            "the boxes were read as xywh, but they leave the canvas and would fit as xyxy; check the box format"
        )
    return [f"{file.name}: {note}." for note in notes]


def _look_like_corners(layouts: Sequence[Layout]) -> bool:
    def each(holds: Callable[..., bool]) -> bool:
        return all(holds(*box, 1.05 * lay.width, 1.05 * lay.height) for lay in layouts for box in lay.boxes)

    fit_as_corners = each(lambda x, y, right, bottom, width, height: x <= right <= width and y <= bottom <= height)
    return fit_as_corners and not each(lambda x, y, w, h, width, height: x + w <= width and y + h <= height)


def _summary(result: CorpusScore) -> dict[str, Any]:
    return {"mean": result.mean, "interval": list(result.interval), "scores": list(result.scores)}


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("x") else "s")
