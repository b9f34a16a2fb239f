import json
import random
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "demo" / "diagrams_tab" / "examples"
CLASSES = {
    "life-cycle": ("lifeCycles", "cycle"),
    "food-web": ("foodChainsWebs", "network"),
    "plant-parts": ("partsOfA", "illustration"),
}


@pytest.fixture(scope="session")
def example():
    return lambda name: json.loads((EXAMPLES / f"{name}.json").read_text())


@pytest.fixture(scope="session")
def dataset(tmp_path_factory, example):
    """21 shaken copies of three examples, laid out like AI2D, with AI2D-RST files written to its documented format."""
    root, shake = tmp_path_factory.mktemp("diagrams"), random.Random(0)
    for folder in ("ai2d/annotations", "ai2d/questions", "rst/ai2d-rst"):
        (root / folder).mkdir(parents=True)
    names = {f"{number}.png": name for number, name in enumerate([*CLASSES] * 7)}
    for image, name in names.items():
        annotation = example(name)
        for record in (record for records in annotation.values() for record in records.values()):
            for key in record.keys() & {"polygon", "rectangle"}:
                record[key] = [[value + shake.randint(-2, 2) for value in point] for point in record[key]]
        nodes = [(i, kind) for kind in ("text", "blobs", "arrows") for i in annotation[kind]]
        grouping = [
            {"id": "I0", "data": {"kind": "imageConsts"}, "adjacencies": [{"nodeTo": "TQ7B2A"}]},
            {"id": "TQ7B2A", "data": {"kind": "group"}, "adjacencies": [{"nodeTo": i} for i, _ in nodes]},
            *({"id": i, "data": {"kind": kind}} for i, kind in nodes),
        ]
        connectivity = {"nodes": [], "edges": [["T1", "B0", {"kind": "directional"}]]}
        (root / f"ai2d/annotations/{image}.json").write_text(json.dumps(annotation))
        (root / f"ai2d/questions/{image}.json").write_text('{"questions": {}}')
        (root / f"rst/ai2d-rst/{image}.json").write_text(
            json.dumps({"grouping": grouping, "connectivity": connectivity})
        )
    for column, file in enumerate(("ai2d/categories.json", "rst/categories_ai2d-rst.json")):
        (root / file).write_text(json.dumps({image: CLASSES[name][column] for image, name in names.items()}))
    return root
