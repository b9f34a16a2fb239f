"""Results as tables of text, which the command line, the docs and the page all show."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..table import Table

MEDIAN = "median"
MAIN = ("mason", "mason:loose", "paper", "gcn", MEDIAN)  # the systems of the main table
COLUMNS = ("SLEU 0.25", "SLEU 0.5", "SLEU 0.75", "mean IoU", "recall 0.3", "recall 0.5", "rules kept", "aligned")
_SHARES = ("rules kept", "aligned")


def figure(result: Mapping[str, Any]) -> str:
    """A mean and its 95% interval."""
    return "{:.4f} ({:.4f} to {:.4f})".format(result["mean"], *result["interval"])


def systems_table(summary: Mapping[str, Any], systems: Sequence[str]) -> Table:
    def cell(result: Mapping[str, Any], name: str) -> str:
        return f"{result['mean']:.2%}" if name in _SHARES else figure(result)

    rows = [[system, *(cell(summary["systems"][system][name], name) for name in COLUMNS)] for system in systems]
    return Table(f"Means over {summary['count']:,} graphs, with 95% intervals", ["System", *COLUMNS], rows)


def comparisons_table(comparisons: Sequence[Mapping[str, Any]]) -> Table:
    rows = [
        [
            f"{pair['system']} less {pair['against']}",
            *(f"{test['difference']:+.4f} (p {test['p_value']:.2g})" for test in pair["tests"].values()),
        ]
        for pair in comparisons
    ]
    return Table("Paired tests: the difference of the means, and its p-value", ["Pair", *comparisons[0]["tests"]], rows)
