"""Time translating, replaying, scoring and preparing: `python tests/benchmarks/models_speed.py [CORPUS [GENOME]]`.

The graphs are made up from a fixed seed. With a corpus, the ratios are also taken on its test graphs.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT))

from seqsg2sl_core import Scene, SceneGraph, Translator, execute, sleu, write_scenes  # noqa: E402
from seqsg2sl_core.data import Corpus  # noqa: E402
from seqsg2sl_core.models.checkpoint import Checkpoint, network_class, save_checkpoint  # noqa: E402
from seqsg2sl_core.table import Table  # noqa: E402

WORDS = Checkpoint.open("paper").vocabulary
SIZES = ((2, 1), (8, 9), (60, 90))  # objects and relationships
SYSTEMS = [("mason", {}), ("mason", {"loose": True})]
SYSTEMS += [("mason", {"decoder": name}) for name in ("greedy", "beam", "sample")]
SYSTEMS += [("paper", {}), ("paper", {"decoder": "greedy"}), ("gcn", {})]
# A small parent process, so that the peak memory is the command's own.
_WATCH = """import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))"""


def made_up(objects, relationships):
    """A connected graph of random words, which is harder on the rules than a real one."""
    pairs = [(random.randrange(node), node) for node in range(1, objects)]
    pairs += [random.sample(range(objects), 2) for _ in range(relationships - len(pairs))]
    triplets = [(s, random.choice(WORDS.predicates), o) for s, o in pairs]
    return SceneGraph(random.choices(WORDS.objects, k=objects), triplets)


def each_ms(function, items):
    """The mean time, after one call to warm up."""
    function(items[0])
    start = time.perf_counter()
    for item in items:
        function(item)
    return (time.perf_counter() - start) / len(items) * 1e3


def ratios(folder, sets):
    """Transformer-base has random weights. Its time depends only on the output's length, which the masks fix."""
    kind = network_class("paper")
    save_checkpoint(folder / "base", "paper", kind(kind.Config(), WORDS), {})
    base, mason, rows = Translator.load(folder / "base"), Translator.load(), []
    for name, graphs in sets.items():
        slow = each_ms(base.translate, graphs[:5])
        rounds = [
            (
                each_ms(mason.translate, graphs),
                each_ms(lambda many: list(mason.translate_many(many)), [graphs]) / len(graphs),
            )
            for _ in range(3)
        ]
        single, batched = map(median, zip(*rounds, strict=True))
        rows.append(
            [
                name,
                f"{slow:.0f} ms",
                f"{single:.2f} ms",
                f"{slow / single:.0f}x",
                f"{batched:.2f} ms",
                f"{single / batched:.1f}x",
            ]
        )
    header = ["Graphs", "Transformer-base, beam 4", "mason", "Ratio", "mason, batched", "Ratio to single"]
    return Table("A graph, on one thread", header, rows)


def in_python():
    sets = [[made_up(*size) for _ in range(3 if size[0] > 9 else 20)] for size in SIZES]
    rows = []
    for model, options in SYSTEMS:
        translator = Translator.load(model)
        times = [
            "refused"
            if model == "paper" and len(graphs[0].relationships) > 9
            else f"{each_ms(lambda graph, t=translator, o=options: t.translate(graph, **o), graphs):.1f}"
            for graphs in sets
        ]
        rows.append([f"translate, {model} {options.get('decoder', 'loose' if options else '')}".strip(), *times])
    mason = Translator.load()
    rows.append(
        ["translate, mason, with insight", *(f"{each_ms(lambda g: mason.translate(g).steps, one):.1f}" for one in sets)]
    )
    results = [list(mason.translate_many(graphs)) for graphs in sets]
    for name, function in (
        ("replay", lambda r: execute(r.bacs, r.layout.graph)),
        ("score", lambda r: sleu(r.layout, [r.layout])),
    ):
        rows.append([name, *(f"{each_ms(function, one):.2f}" for one in results)])
    return Table("Python, in ms a graph", ["Call", *(f"{count} relationships" for _, count in SIZES)], rows)


def cold(*arguments, repeats=3):
    runs = [
        subprocess.run(
            [sys.executable, "-c", _WATCH, sys.executable, *map(str, arguments)],
            cwd=ROOT,
            check=True,
            capture_output=True,
        )
        for _ in range(repeats)
    ]
    return min(tuple(map(float, run.stdout.split())) for run in runs)


def command_line(folder, genome):
    files = {count: folder / f"{count}.jsonl" for count in (1, 1_000, 10_000)}
    for count, path in files.items():
        write_scenes((Scene(made_up(*SIZES[1])) for _ in range(count)), path)
    one, torch, rows = files[1], cold("-c", "import torch", repeats=5), []

    def add(name, *arguments, repeats=1):
        seconds, megabytes = cold("-m", "seqsg2sl_core", *arguments, repeats=repeats)
        rows.append([name, f"{seconds:.2f} s", f"{seconds / torch[0]:.2f}x", f"{megabytes:.0f} MB"])

    add("--help", "--help", repeats=3)
    for count, path in files.items():
        laid, repeats = path.with_suffix(".out.jsonl"), 5 if count == 1 else 1
        add(f"translate {count:,}", "translate", path, "-o", laid, repeats=repeats)
        add(f"replay {count:,}", "replay", laid, repeats=repeats)
        add(f"score {count:,}", "score", laid, laid, repeats=repeats)
        if count > 1:
            add(f"data prepare {count:,}", "data", "prepare", laid, "-o", folder / "own")
    add("translate 1 to a GIF", "translate", one, "-o", folder / "one.gif", repeats=3)
    for model in ("paper", "gcn"):
        add(f"translate 1, {model}", "translate", one, "--model", model, repeats=2)
    if genome:
        add("data prepare, Visual Genome", "data", "prepare", genome, "-o", folder / "genome")
    rows.insert(0, ['`python -c "import torch"`', f"{torch[0]:.2f} s", "1x", f"{torch[1]:.0f} MB"])
    return Table(
        "Cold commands, on graphs of 9 relationships", ["Command", "Time", "To importing torch", "Peak memory"], rows
    )


if __name__ == "__main__":
    random.seed(2027)
    sets = {"made up, 9 relationships": [made_up(*SIZES[1]) for _ in range(256)]}
    if sys.argv[1:]:
        test = [layout.graph for layout in Corpus.open(sys.argv[1]).benchmark("test")]
        sets["test, 9 relationships"] = [graph for graph in test if len(graph.relationships) == 9][:512]
    with tempfile.TemporaryDirectory() as name:
        print(ratios(Path(name), sets).markdown(), end="\n\n", flush=True)
        print(in_python().markdown(), end="\n\n", flush=True)
        if hasattr(os, "wait4"):
            print(command_line(Path(name), sys.argv[2] if sys.argv[2:] else None).markdown())
