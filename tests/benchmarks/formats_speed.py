"""Time every reader and export, with peak memory: `python tests/benchmarks/formats_speed.py`."""

import json
import random
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections import deque
from functools import partial
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT))

from seqsg2sl_core import Layout, Scene, SceneGraph, read_scenes, write_scenes  # noqa: E402
from seqsg2sl_core.formats import graph_rows, scene_to_json  # noqa: E402
from seqsg2sl_core.plots import arrange  # noqa: E402

NAMES = "man,woman,dog,horse,teddy bear,tree,grass,sky,table,cup,car,street,hat,window,dining table".split(",")
PREDICATES = "on,near,holding,in front of,sitting on,above,wearing".split(",")
COUNTS = (1, 1_000, 10_000)  # graphs of 9 relationships in a file
SIZES = ((2, 1), (8, 9), (60, 100))  # objects and relationships in a picture


def made_up(id, objects=8, relationships=9):
    links = [(k % objects, random.choice(PREDICATES), random.randrange(objects)) for k in range(relationships)]
    boxes = [[random.randrange(10, 300) for _ in range(4)] for _ in range(objects)]
    return Scene.of(Layout(SceneGraph(random.choices(NAMES, k=objects), links, id=id), 800, 600, boxes))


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


def measured(job):
    """The least CPU seconds of two runs, and then the peak of Python's own memory in MB."""
    seconds = min(timeit.repeat(job, timer=time.process_time, repeat=2, number=1))
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def show(name, results, ratio=True):
    cells = [f"{seconds * 1e3:,.{1 if seconds < 0.1 else 0}f} ms, {peak:.1f} MB" for seconds, peak in results]
    print("|", " | ".join([name, *cells, *[f"{results[2][0] / results[1][0]:.1f}x"] * ratio]), "|", flush=True)


def read(path, format):
    deque(read_scenes(path, "csv" if format == "triplets" else format), maxlen=0)


def convert(source, target, format):
    write_scenes(read_scenes(source), target, format)


def draw(scene, path, format):
    arrange.arrange.cache_clear()
    arrange._shape.cache_clear()
    write_scenes([scene], path, format)


def main(folder):
    random.seed(0)
    scenes, source, target = [made_up(id) for id in range(COUNTS[-1])], folder / "in", folder / "out"
    print("| Graphs of 9 relationships | 1 | 1,000 | 10,000 | Growth |\n|---|---|---|---|---|")
    for name, (format, text) in READERS.items():
        results = []
        for count in COUNTS:
            source.write_text(text(scenes[:count])) if text else write_scenes(scenes[:count], source, format)
            results.append(measured(partial(read, source, format)))
        show(f"Read {name}", results)
    for count in COUNTS:
        write_scenes(scenes[:count], folder / f"{count}.jsonl")
    for format in ("jsonl", "bacs", "gligen", "coco", "lmd", "csv", "triplets"):
        results = [measured(partial(convert, folder / f"{n}.jsonl", target, format)) for n in COUNTS]
        show(f"Convert JSON Lines to {format}", results)

    print("\n| Relationships in one scene | 1 | 9 | 100 |\n|---|---|---|---|")
    for format in ("svg", "graph-svg", "png", "gif", "html"):
        show(format, [measured(partial(draw, made_up(0, *size), target, format)) for size in SIZES], ratio=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
