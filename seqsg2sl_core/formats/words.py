"""BACS as a file, a scene a line, and the words that stand behind any scene."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import partial

from ..bacs import Replay, encode, execute
from ..errors import InputError
from ..scene import Layout, Scene
from .fields import as_text
from .json_stream import SKIPPED
from .limits import MAX_SCENE
from .records import ERROR_LINE, BadRecord, Entry

LOOKS_LIKE_BACS = re.compile(SKIPPED + r"(?:# error: |imgar_\d|c_\S+\s+[a-z]+_\d)", re.IGNORECASE)


def bacs_entries(lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    """A scene a line. A scene that starts with `imgar` runs on until the next `imgar`, so it may take many lines."""
    held: list[str] = []
    first = length = 0
    for number, line in lines:
        line = line.strip(" \t\n\ufeff")
        opens = line[:5].lower() == "imgar"
        if held and (opens or line.startswith(ERROR_LINE)):
            yield Entry(partial(_scene, " ".join(held)), first)
            held = []
        if opens:
            held, first, length = [line], number, len(line)
        elif not held:
            yield Entry(partial(_scene, line), number)
        elif length <= MAX_SCENE:
            held.append(line)
            length += len(line) + 1
    if held:
        yield Entry(partial(_scene, " ".join(held)), first)


def _scene(words: str) -> Scene:
    words = as_text(words, "the sequence", MAX_SCENE)
    if words.startswith(ERROR_LINE):
        raise BadRecord(f"it is an error record: {words.removeprefix(ERROR_LINE)}", recorded=True)
    return execute(words).scene


def run_words(scene: Scene) -> Replay:
    """Execute a scene's own words on its graph."""
    if scene.bacs is None:
        raise InputError('the scene has no "bacs" to replay')
    try:
        return execute(scene.bacs, scene.graph)
    except InputError:
        if scene.graph.relationships or (replay := execute(scene.bacs)).layout.graph.classes != scene.graph.classes:
            raise
        return replay  # they were first run without a graph, so each brick is an object


def scene_replay(scene: Scene) -> Replay:
    """The scene's own words, unless it has none or its boxes were changed since: then its boxes, encoded."""
    if scene.bacs is not None:
        if not scene.boxes:
            return run_words(scene)
        try:
            if _same_boxes((replay := run_words(scene)).layout, scene.layout):
                return replay
        except InputError:
            pass  # the graph was changed since
    return execute(encode(scene.layout), scene.graph)


def _same_boxes(cells: Layout, layout: Layout) -> bool:
    pairs = zip(cells.boxes, layout.scaled(cells.width, cells.height).boxes, strict=True)
    return all(math.dist(*pair) < 0.1 for pair in pairs)
