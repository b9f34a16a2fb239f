"""Time `diagrams classify` against the paper's GraphSAGE pair: `python -m tests.benchmarks.diagrams_speed`."""

import json
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from seqsg2sl_core.diagrams import DiagramClassifier, Sample, read_diagram
from tests.benchmarks.measuring import cold, cpu_ms, peak_mb, show

EXAMPLES = Path(__file__).parents[2] / "demo" / "diagrams_tab" / "examples"
INPUTS = [  # an example, its copies in one file, and the number of files
    ("Small diagram", "circuit", 1, 1),
    ("Usual diagram", "food-web", 1, 1),
    ("10 times that", "food-web", 10, 1),
    ("100 times that", "food-web", 100, 1),
    ("500 usual files", "food-web", 1, 500),
]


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


def row(shipped, paper, label, text, files):
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png.json") for number in range(files)]
        for path in paths:
            path.write_text(text)
        elements = len(read_diagram(paths[0]).elements) * files
        repeats = max(2, 800 // elements)
        ours, theirs = (cpu_ms(partial(classify_files, model, paths), repeats) for model in (shipped, paper))
        figures = ours, peak_mb(partial(classify_files, shipped, paths[:20])), theirs, theirs / ours
        seconds, megabytes = cold("-m", "seqsg2sl_core", "diagrams", "classify", "--json", *paths, repeats=3)
    return [label, f"{elements:,}", *(f"{figure:.1f}" for figure in figures), f"{seconds:.2f}", f"{megabytes:.0f}"]


if __name__ == "__main__":
    models = DiagramClassifier.load().classify, paper_pair()
    header = "Input|Elements|Python, ms|Peak, MB|Paper's GraphSAGE, ms|Ratio|Command, s|Command's peak, MB".split("|")
    show(header, (row(*models, label, tiled(name, copies), files) for label, name, copies, files in INPUTS))
