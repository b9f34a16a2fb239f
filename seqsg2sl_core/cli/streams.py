"""What translate, convert and replay share: their options, where records come from, and where they go."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ..errors import InputError
from ..scene import Scene

if TYPE_CHECKING:
    from ..formats.records import BadRecord, Record

Text = Annotated[str | None, Option("--text", "-t", metavar="TEXT", help="The input itself, in place of a file.")]
From = Annotated[
    str | None,
    Option(
        "--from",
        metavar="FORMAT",
        help="The input's format, if it is not detected: text, lines (a graph a line), csv, tsv, factual, json, "
        "jsonl, sg2im, visual-genome, gqa or bacs.",
    ),
]
Format = Annotated[
    str | None,
    Option(
        "--format",
        "-f",
        metavar="FORMAT",
        help="json, jsonl, bacs, gligen, coco, lmd, csv, triplets, text, png, svg, graph-svg, gif or html.  "
        "[default: by OUT's suffix, else a line of JSON a scene]",
    ),
]
Output = Annotated[
    str, Option("--output", "-o", metavar="OUT", help="- is standard output; {n} in a name gives a file a scene.")
]
Size = Annotated[str | None, Option(metavar="WxH", help="The canvas in pixels, such as 1024x768.")]
Prompt = Annotated[str | None, Option(metavar="TEXT", help="For gligen and lmd: the prompt.")]
Background = Annotated[str | None, Option(metavar="TEXT", help="For gligen and lmd: the background prompt.")]
KeepGoing = Annotated[
    bool, Option("--keep-going", help="Write an error record for a bad scene and go on; the exit status is still 2.")
]


def parse_size(text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (found := re.fullmatch(r"\s*([1-9]\d{0,4})\s*(?:[x×*, ]\s*([1-9]\d{0,4})\s*)?", text.lower())):
        raise InputError(f"--size is '{text}'; it must be a width and a height in pixels, such as 1024x768")
    return int(found[1]), int(found[2] or found[1])


def source(path: str | None, text: str | None, format: str | None) -> "tuple[str, Iterator[Record]]":
    """What messages call the input, and its records."""
    from ..formats.read import parse_records, read_records, source_name

    if text is not None and path is None:
        return "--text", parse_records(text, format, name="--text")
    if path is None or text is not None:
        raise InputError("give one input: a file, - for standard input, or --text")
    return source_name(path), read_records(path, format)


def resized(scene: Scene, size: tuple[float, float] | None) -> Scene:
    """The same fractions on a canvas of `size`."""
    if size is None:
        return scene
    return replace(scene, width=size[0], height=size[1], boxes=scene.layout.scaled(*size).boxes)


def failed(name: str, number: int, scene: Scene, error: InputError) -> "BadRecord":
    from ..formats.records import BadRecord, place

    return BadRecord(f"{name}: {place(number, scene.graph.id)}: {error}", scene.graph.id)


def mapped(name: str, records: "Iterable[Record]", change: Callable[[Scene], Scene]) -> "Iterator[Record]":
    """Each scene changed, or the reason that it cannot be."""
    for number, record in enumerate(records, 1):
        if isinstance(record, Scene):
            try:
                record = change(record)
            except InputError as error:
                record = failed(name, number, record, error)
        yield record


def deliver(
    records: "Iterable[Record]", output: str, format: str, keep_going: bool, prompt: str | None, background: str | None
) -> None:
    """Write the records. Notes, errors and progress go to standard error."""
    from ..formats import write_scenes

    errors = 0

    def report(record: "BadRecord") -> None:
        nonlocal errors
        errors += 1
        _say(f"error: {record}")

    watched = _with_notes(_with_progress(records) if sys.stderr.isatty() and output != "-" else records)
    write_scenes(
        watched, output, format, prompt=prompt, background=background, keep_going=report if keep_going else None
    )
    if errors:
        raise Exit(2)


def _with_notes(records: "Iterable[Record]") -> "Iterator[Record]":
    from ..formats.records import place

    for number, record in enumerate(records, 1):
        if isinstance(record, Scene):
            for note in record.notes:
                _say(f"note: {place(number, record.graph.id)}: {note}")
        yield record


def _with_progress(records: "Iterable[Record]") -> "Iterable[Record]":
    from tqdm import tqdm

    return tqdm(records, unit=" scenes", delay=2, leave=False)


def _say(message: str) -> None:
    print("\r" * sys.stderr.isatty() + message, file=sys.stderr)  # over the progress line
