"""Graphs that come from a file or another tab, and the files that a layout leaves as."""

from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from seqsg2sl_core.bacs.scenes import scene_replay
from seqsg2sl_core.errors import InputError
from seqsg2sl_core.formats import BadRecord, read_records, write_scenes
from seqsg2sl_core.formats.rows import typed_names
from seqsg2sl_core.scene import Layout, Scene

from ..scenes import scene_of
from ..tab import Json
from ..transfer import Upload, download
from .sheet import Sheet, rows_of

MAX_LISTED = 60  # graphs of one file
SMALL_FILE = 2**17  # bytes; a larger file is a heavy job


class Format(NamedTuple):
    format: str
    title: str
    file: str
    about: str
    slow: bool = False


FORMATS = {
    entry.format: entry
    for entry in (
        Format("json", "JSON", "layout.json", "The scene with its boxes, words and pins. Upload opens it again."),
        Format("png", "PNG", "layout.png", "A picture of the layout.", slow=True),
        Format("svg", "SVG", "layout.svg", "The same picture, for any size."),
        Format("gif", "GIF", "layout.gif", "The bricks being laid, word by word.", slow=True),
        Format("html", "HTML player", "layout.html", "This player in one file that needs no server, for slides."),
        Format("gligen", "GLIGEN", "gligen.json", "A prompt, phrases and boxes for the image generator."),
        Format("lmd", "LLM-grounded Diffusion", "lmd.txt", "Its list of boxes."),
        Format("coco", "COCO", "coco.json", "The boxes as annotations."),
        Format("csv", "CSV", "layout.csv", "The boxes for a spreadsheet."),
    )
}


def opened(scene: Scene) -> Json:
    """The fields of the work that show a scene: its rows, and whatever it has of pins and a layout."""
    rows, names = rows_of(scene.graph), typed_names(scene.graph)
    fields: Json = {"rows": rows, "id": scene.graph.id}
    if scene.pinned:
        pins = [(names[node], scene.boxes[node]) for node in scene.pinned]
        fields |= {"pins": pins, "grid": (scene.width, scene.height)}
    if scene.boxes and None not in scene.boxes and scene.width and scene.height:
        sheet, boxes = Sheet(rows), dict(zip(names, scene.layout.boxes, strict=True))
        layout = Layout(sheet.graph, scene.width, scene.height, [boxes[name] for name in sheet.names.values()])
        fields |= {"bacs": scene_replay(Scene.of(layout, scene.bacs)).bacs, "replay": True}
    elif scene.bacs:
        fields |= {"bacs": scene.bacs, "replay": True}
    return fields


def read_graph(graph: str | Json) -> Json:
    """A graph from another tab, to be laid out afresh around any pins that it has."""
    return opened(scene_of(graph)) | {"bacs": None, "replay": False}


def read_file(file: Upload) -> Json:
    """The first graphs of a file, each as work or as the reason why it cannot be opened."""
    with file.saved() as path:
        records = list(islice(read_records(path, name=file.name), MAX_LISTED + 1))
    entries = [_entry(number, record) for number, record in enumerate(records[:MAX_LISTED], 1)]
    if len(entries) == 1 and "error" in entries[0]:
        raise InputError(entries[0]["error"])
    return {"scenes": entries, "more": len(records) > MAX_LISTED}


def read_small_file(file: Upload) -> Json:
    """The same, for a file that need not wait behind someone's GIF."""
    if len(file.data) > SMALL_FILE:
        raise InputError(f"{file.name} is read in the queue for heavy jobs")
    return read_file(file)


def _entry(number: int, record: Scene | BadRecord) -> Json:
    try:
        if isinstance(record, BadRecord):
            raise record
        work = opened(record)
    except InputError as error:
        return {"title": f"Graph {number}", "error": str(error)}
    caption = "; ".join(" ".join(row) for row in work["rows"][:3]) + ("; …" if len(work["rows"]) > 3 else "")
    title = f"Graph {number}" + ("" if work["id"] is None else f" (id {work['id']})")
    return {"title": title, "caption": caption, "work": work}


def export(scene: Json, format: str) -> dict[str, str]:
    """A download that is quick to make."""
    if format in FORMATS and FORMATS[format].slow:
        raise InputError(f"{format} is made in the queue for heavy jobs")
    return render(scene, format)


def render(scene: Json, format: str) -> dict[str, str]:
    """Any download."""
    if format not in FORMATS:
        raise InputError(f"the page downloads {', '.join(FORMATS)}")
    with TemporaryDirectory() as folder:
        path = Path(folder, FORMATS[format].file)
        write_scenes([scene_of(scene)], path, format)
        return download(path.name, path.read_bytes())
