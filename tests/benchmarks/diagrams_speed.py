"""Time `diagrams classify` against the paper's GraphSAGE pair: `python tests/benchmarks/diagrams_speed.py`."""

import json
import os
import subprocess
import sys
import time
import timeit
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["OMP_NUM_THREADS"] = "1"
ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT))

from seqsg2sl_core.diagrams import DiagramClassifier, Sample, read_diagram  # noqa: E402

EXAMPLES = ROOT / "demo" / "diagrams_tab" / "examples"
# A bare interpreter starts the command, since a child's peak memory begins at its parent's.
MEASURE = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def tiled(name, copies):
    """An example repeated in rows of ten, as one annotation."""
    result = {}
    for copy in range(copies):
        for kind, records in json.loads((EXAMPLES / f"{name}.json").read_text()).items():
            for key, record in records.items():
                for field in record.keys() & {"polygon", "rectangle"}:
                    record[field] = [[x + copy % 10 * 800, y + copy // 10 * 700] for x, y in record[field]]
                for field in record.keys() & {"id", "origin", "destination", "connector"}:
                    record[field] += f".{copy}"
                result.setdefault(kind, {})[f"{key}.{copy}"] = record
    return json.dumps(result)


def command(*arguments):
    """CPU seconds and peak MB."""
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, arguments)], cwd=ROOT)
    return tuple(map(float, output.split()))


def paper_pair():
    """The paper's node and graph networks, 30 wide, behind the same reader. Their weights do not affect the time."""
    import torch

    from seqsg2sl_core.diagrams.paper.graphs import paper_graph
    from seqsg2sl_core.diagrams.paper.networks import Batch, Network

    nodes, graphs = Network("SAGE", 4, 30, 5, pooled=False), Network("SAGE", 5, 30, 17, pooled=True)

    @torch.inference_mode()
    def classify(diagram):
        batch = Batch.of([paper_graph(Sample("", diagram, {}), "AI2D")])
        return graphs(batch._replace(features=nodes(batch).softmax(1)))

    return classify


def classify_files(classify, paths):
    for path in paths:
        classify(read_diagram(path))


def main():
    shipped, paper = DiagramClassifier.load().classify, paper_pair()
    print(
        "| Input | Elements | Python, ms | Peak, MB | Paper's GraphSAGE, ms | Ratio | Command, s | Command's peak, MB |"
    )
    print("| --- " * 8 + "|")
    for label, name, copies, files in (
        ("Small diagram", "circuit", 1, 1),
        ("Usual diagram", "food-web", 1, 1),
        ("10 times that", "food-web", 10, 1),
        ("100 times that", "food-web", 100, 1),
        ("500 usual files", "food-web", 1, 500),
    ):
        with TemporaryDirectory() as folder:
            paths, text = [Path(folder, f"{number}.png.json") for number in range(files)], tiled(name, copies)
            for path in paths:
                path.write_text(text)
            repeat = max(1, 20 // (copies * files))
            ours, theirs = (
                min(
                    timeit.repeat(
                        partial(classify_files, model, paths), timer=time.process_time, number=1, repeat=repeat
                    )
                )
                for model in (shipped, paper)
            )
            tracemalloc.start()
            classify_files(shipped, paths[:20])
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            seconds, megabytes = command("-m", "seqsg2sl_core", "diagrams", "classify", "--json", *paths)
            print(
                f"| {label} | {len(read_diagram(paths[0]).elements) * files:,} | {ours * 1000:.1f} | {peak:.1f} "
                f"| {theirs * 1000:.1f} | {theirs / ours:.1f} | {seconds:.2f} | {megabytes:.0f} |"
            )
    seconds, megabytes = command("-c", "import seqsg2sl_core.diagrams.paper.networks")
    print(
        f"\nTimes are CPU time. Importing the paper's networks takes a further {seconds:.1f} s and {megabytes:.0f} MB."
    )


if __name__ == "__main__":
    main()
