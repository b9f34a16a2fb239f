"""What typical scores are, from the published results."""

import json
from pathlib import Path

from seqsg2sl_core.paths import RESULTS

from .comparison import Json

_IOUS = (0.25, 0.5, 0.75)
_SYSTEMS = {
    "mason": "mason (the default)",
    "mason:loose": "mason, without rules",
    "paper": "paper",
    "gcn": "gcn",
    "median": "each class's median box",
}


def typical_scores(path: Path = RESULTS) -> Json | None:
    """The main systems' mean-SLEU on the test split, or None where no results are installed."""
    test = json.loads(path.read_bytes())["splits"].get("test") if path.is_file() else None
    if test is None:
        return None
    rows = [
        {"name": name, "means": [test["systems"][system][f"SLEU {iou}"]["mean"] for iou in _IOUS]}
        for system, name in _SYSTEMS.items()
        if system in test["systems"]
    ]
    caption = f"Over {test['count']:,} Visual Genome test scenes, with one reference each."
    return {"ious": _IOUS, "rows": rows, "caption": caption}
