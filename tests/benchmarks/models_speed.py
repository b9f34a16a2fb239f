"""Time translating, replaying, scoring and preparing: `python -m tests.benchmarks.models_speed [CORPUS [GENOME]]`.

The graphs are made up from a fixed seed. With a corpus, the ratios are also taken on its test graphs.
"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from seqsg2sl_core import Translator, execute, sleu, write_scenes
from seqsg2sl_core.data import Corpus
from seqsg2sl_core.models.checkpoint import network_class, save_checkpoint
from tests.benchmarks.measuring import SIZES, WORDS, cold, made_up, show

RANDOM = Random(2027)
SYSTEMS = [("mason", {}), ("mason", {"loose": True})]
SYSTEMS += [("mason", {"decoder": name}) for name in ("greedy", "beam", "sample")]
SYSTEMS += [("paper", {}), ("paper", {"decoder": "greedy"}), ("gcn", {})]


def graphs_of(size, count):
    return [made_up(RANDOM, *size).graph for _ in range(count)]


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
        alone = f"{single:.2f} ms", f"{slow / single:.0f}x"
        together = f"{batched:.2f} ms", f"{single / batched:.1f}x"
        rows.append([name, f"{slow:.0f} ms", *alone, *together])
    header = ["Graphs", "Transformer-base, beam 4", "mason", "Ratio", "mason, batched", "Ratio to single"]
    show(header, rows)


def in_python():
    sets = [graphs_of(size, 3 if size[0] > 9 else 20) for size in SIZES.values()]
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
    show(["Relationships", *(str(count) for _, count in SIZES.values())], rows)


def command_line(folder, genome):
    files = {count: folder / f"{count}.jsonl" for count in (1, 1_000, 10_000)}
    for count, path in files.items():
        write_scenes(graphs_of(SIZES["usual"], count), path)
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
    show(["Command", "Time", "To importing torch", "Peak memory"], rows)


if __name__ == "__main__":
    sets = {"made up, 9 relationships": graphs_of(SIZES["usual"], 256)}
    if sys.argv[1:]:
        test = [layout.graph for layout in Corpus.open(sys.argv[1]).benchmark("test")]
        sets["test, 9 relationships"] = [graph for graph in test if len(graph.relationships) == 9][:512]
    with tempfile.TemporaryDirectory() as name:
        ratios(Path(name), sets)
        in_python()
        command_line(Path(name), sys.argv[2] if sys.argv[2:] else None)
