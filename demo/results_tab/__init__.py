"""The Results tab: the tables and figures of `seqsg2sl reproduce`, read from the files that it wrote."""

import base64

from seqsg2sl_core.evaluation.paper_tables import report
from seqsg2sl_core.evaluation.tables import MAIN
from seqsg2sl_core.files import read_json
from seqsg2sl_core.paths import RESULTS

from ..tab import Json, Settings, Tab, beside


def tab(settings: Settings) -> Tab:
    return Tab("results", "Results", beside(__file__, "tab.html tab.css tab.js"), light=[published])


def published() -> Json:
    results = read_json(RESULTS)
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
