"""The Results tab: the tables and figures of `seqsg2sl reproduce`, read from the files that it wrote."""

import base64
import json
from pathlib import Path
from typing import Any

from seqsg2sl_core.errors import InputError
from seqsg2sl_core.evaluation.paper_tables import report
from seqsg2sl_core.evaluation.tables import MAIN
from seqsg2sl_core.paths import RESULTS

from ..tab import Settings, Tab


def tab(settings: Settings) -> Tab:
    here = Path(__file__).parent
    return Tab("results", "Results", [here / "tab.html", here / "tab.css", here / "tab.js"], light=[published])


def published() -> dict[str, Any]:
    if not RESULTS.is_file():
        raise InputError(
            f"there are no results yet; `seqsg2sl reproduce -o checkpoints/{RESULTS.parent.name}` makes them"
        )
    results = json.loads(RESULTS.read_bytes())
    test = results["splits"]["test"]
    return {
        "count": test["count"],
        "systems": {system: test["systems"][system] for system in MAIN},
        "tables": [table._asdict() for table in report(results)],
        "figures": {
            name: "data:image/png;base64," + base64.b64encode(RESULTS.with_name(f"{name}.png").read_bytes()).decode()
            for name in ("figure2", "figure3")
        },
    }
