"""Join AI2D annotations to their images, class labels and AI2D-RST graphs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import InputError, located
from .ai2d import diagram_from_json
from .ai2d_rst import COARSE_CLASS, RstGraphs, rst_from_json
from .diagram import Diagram
from .sources import NO_ANNOTATIONS, File, files_in

CATEGORY_FILES = {"categories.json": "ai2d", "categories_ai2d-rst.json": "fine"}


@dataclass(frozen=True, eq=False)
class Sample:
    name: str  # the image's, such as 0.png
    diagram: Diagram
    labels: dict[str, str]  # by label set: "ai2d" (17 classes), "coarse" (5) and "fine" (12), where known
    rst: RstGraphs | None = None


def read_diagram(path: str | Path) -> Diagram:
    """One AI2D annotation file."""
    with located(str(path)):
        return diagram_from_json(File.at(Path(path)).json())


def read_dataset(*paths: str | Path) -> list[Sample]:
    """Every AI2D annotation under `paths`, by name, joined to its image size, labels and AI2D-RST graphs."""
    ai2d: dict[str, File] = {}
    rst: dict[str, File] = {}
    images: dict[str, File] = {}
    diagrams: dict[str, Diagram] = {}
    labels: dict[str, dict[str, str]] = {}
    for file in _all_files(map(Path, paths)):
        with located(str(file.path)):
            if file.path.name in CATEGORY_FILES:
                _add_labels(labels, CATEGORY_FILES[file.path.name], file.json())
            elif file.is_annotation:
                content = file.json()
                resource = rst if isinstance(content, dict) and "grouping" in content else ai2d
                first = resource.setdefault(file.path.stem, file)
                if first is not file and first.json() != content:
                    raise InputError(f"differs from {first.path}, which has the same name; give only one of them")
                if resource is ai2d:
                    diagrams[file.path.stem] = diagram_from_json(content)
            elif file.path.parent.name == "images":
                images[file.path.name] = file
    if not diagrams:
        raise InputError(f"{', '.join(map(str, paths))}: {NO_ANNOTATIONS}")
    samples = []
    for name, diagram in sorted(diagrams.items()):
        if name in images:
            diagram = replace(diagram, size=_image_size(images[name]))
        graphs = None
        if name in rst:
            with located(str(rst[name].path)):
                graphs = rst_from_json(rst[name].json(), diagram)
        samples.append(Sample(name, diagram, labels.get(name, {}), graphs))
    return samples


def _all_files(paths: Iterable[Path]) -> Iterator[File]:
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        yield from files_in(path)


def _add_labels(labels: dict[str, dict[str, str]], label_set: str, classes: Any) -> None:
    if not isinstance(classes, dict) or not all(isinstance(label, str) for label in classes.values()):
        raise InputError('expected a class for each image, as in {"0.png": "lifeCycles"}')
    for name, label in classes.items():
        known = labels.setdefault(name, {})
        if known.setdefault(label_set, label) != label:
            raise InputError(f"{name} is {label!r} here and {known[label_set]!r} in another file")
        if label_set == "fine":
            if label not in COARSE_CLASS:
                raise InputError(f"{name} has the class {label!r}; expected one of {', '.join(COARSE_CLASS)}")
            known["coarse"] = COARSE_CLASS[label]


def _image_size(file: File) -> tuple[int, int]:
    from PIL import Image, UnidentifiedImageError

    try:
        with file.open() as stream, Image.open(stream) as image:
            return image.size
    except (UnidentifiedImageError, Image.DecompressionBombError):
        raise InputError(f"{file.path}: not an image that can be read") from None
