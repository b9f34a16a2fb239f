"""Time every reader and export, with peak memory: `python -m tests.benchmarks.formats_speed`."""

import json
import tempfile
from collections import deque
from functools import partial
from pathlib import Path
from random import Random

from seqsg2sl_core import Scene, read_scenes, write_scenes
from seqsg2sl_core.formats import scene_to_json
from seqsg2sl_core.formats.rows import graph_rows
from seqsg2sl_core.plots import arrange
from tests.benchmarks.measuring import SIZES, cpu_ms, made_up, peak_mb, show

PREDICATES = "on,near,holding,in front of,sitting on,above,wearing".split(",")  # which also read as sentences
COUNTS = (1, 1_000, 10_000)  # graphs of 9 relationships in a file


def genome_objects(scene):
    named = enumerate(zip(scene.graph.objects, scene.boxes, strict=True))
    return [{"object_id": node, "name": name, **box._asdict()} for node, (name, box) in named]


def scene_graphs_entry(scene):
    links = [{"predicate": p, "subject_id": s, "object_id": o} for s, p, o in scene.graph.relationships]
    return {"image_id": scene.graph.id, "objects": genome_objects(scene), "relationships": links}


def relationships_entry(scene):
    objects = genome_objects(scene)
    links = [{"predicate": p, "subject": objects[s], "object": objects[o]} for s, p, o in scene.graph.relationships]
    return {"image_id": scene.graph.id, "relationships": links}


def gqa_entry(scene):
    objects = {str(entry["object_id"]): {**entry, "relations": []} for entry in genome_objects(scene)}
    for subject, predicate, target in scene.graph.relationships:
        objects[str(subject)]["relations"].append({"name": predicate, "object": str(target)})
    return {"width": 800, "height": 600, "objects": objects}


def typed(scenes, row, between):
    return "\n".join(between.join(map(row, graph_rows(scene.graph))) for scene in scenes)


# For each reader: the name of its format, and the file's text, or None where an export writes it.
READERS = {
    "JSON Lines": ("jsonl", None),
    "a JSON list (sg2im)": ("json", lambda scenes: json.dumps([*map(scene_to_json, scenes)])),
    "triplets": ("lines", partial(typed, row=", ".join, between="; ")),
    "sentences": ("lines", partial(typed, row=" ".join, between="; ")),
    "CSV of triplets": ("triplets", None),
    "CSV of boxes": ("csv", None),
    "FACTUAL": ("factual", partial(typed, row=lambda row: f"( {' , '.join(row)} )", between=" , ")),
    "scene_graphs.json": ("visual-genome", lambda scenes: json.dumps([*map(scene_graphs_entry, scenes)])),
    "relationships.json": ("visual-genome", lambda scenes: json.dumps([*map(relationships_entry, scenes)])),
    "GQA": ("gqa", lambda scenes: json.dumps({scene.graph.id: gqa_entry(scene) for scene in scenes})),
    "BACS": ("bacs", None),
}


def row(name, jobs, growth=False):
    results = [(cpu_ms(job, 2), peak_mb(job)) for job in jobs]
    cells = [f"{ms:,.{1 if ms < 100 else 0}f} ms, {peak:.1f} MB" for ms, peak in results]
    return [name, *cells, *[f"{results[2][0] / results[1][0]:.1f}x"] * growth]


def read(path, format):
    deque(read_scenes(path, "csv" if format == "triplets" else format), maxlen=0)


def convert(source, target, format):
    write_scenes(read_scenes(source), target, format)


def draw(scene, path, format):
    arrange.arrange.cache_clear()
    arrange._shape.cache_clear()
    write_scenes([scene], path, format)


def main(folder):
    random, target, rows = Random(0), folder / "out", []
    scenes = [Scene.of(made_up(random, *SIZES["usual"], id, PREDICATES)) for id in range(COUNTS[-1])]
    sources = [folder / str(count) for count in COUNTS]

    def save(format, text=None):
        for count, source in zip(COUNTS, sources, strict=True):
            source.write_text(text(scenes[:count])) if text else write_scenes(scenes[:count], source, format)

    for name, (format, text) in READERS.items():
        save(format, text)
        rows.append(row(f"Read {name}", [partial(read, source, format) for source in sources], growth=True))
    save("jsonl")
    for format in ("jsonl", "bacs", "gligen", "coco", "lmd", "csv", "triplets"):
        jobs = [partial(convert, source, target, format) for source in sources]
        rows.append(row(f"Convert JSON Lines to {format}", jobs, growth=True))
    show(["Graphs of 9 relationships", *(f"{count:,}" for count in COUNTS), "Growth"], rows)

    layouts = [made_up(random, *size) for size in SIZES.values()]
    formats = ("svg", "graph-svg", "png", "gif", "html")
    show(
        ["Relationships in one scene", *(str(count) for _, count in SIZES.values())],
        (row(format, [partial(draw, layout, target, format) for layout in layouts]) for format in formats),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
