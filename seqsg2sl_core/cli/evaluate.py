"""`seqsg2sl evaluate` and `seqsg2sl reproduce`."""

import json
import sys
from itertools import combinations
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import InputError
from ..paths import default_corpus
from .train import CorpusOption


def evaluate(
    systems: Annotated[
        list[str] | None,
        Argument(
            metavar="[SYSTEM]...",
            help="Models or folders, each with options after a colon (mason:loose, paper:greedy,no-masks), or median. "
            "By default: mason, mason:loose, paper, gcn and median.",
        ),
    ] = None,
    model: Annotated[list[str] | None, Option(metavar="SYSTEM", help="Another way to name a system.")] = None,
    data: CorpusOption = None,
    split: Annotated[str, Option(help="train, val or test. Choose on val; report test once.")] = "test",
    sample: Annotated[int | None, Option(min=1, metavar="N", help="Use a fixed random sample of N graphs.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
) -> None:
    """Measure systems on a corpus's benchmark, with 95% intervals and a paired test of each pair."""
    from ..data import Corpus
    from ..evaluation.measures import measure, summarise
    from ..evaluation.systems import load_system, run_system, sampled
    from ..evaluation.tables import MAIN, MEDIAN, comparisons_table, systems_table
    from ..models import available_models

    corpus = Corpus.open(data or default_corpus())
    references = sampled(corpus.benchmark(split), sample)
    if not references:
        raise InputError(f"{corpus.folder}: the {split} split has no scene with a relationship")
    names = list(dict.fromkeys([*(systems or []), *(model or [])]))
    if not names:
        missing = {name: reason for name, reason in available_models().items() if reason}
        names = [name for name in MAIN if name not in missing]
        for name, reason in missing.items():
            print(f"note: {name} is left out, as {reason}.", file=sys.stderr)
    for name in set(names) - {MEDIAN}:
        load_system(name)  # a mistake in the last name should not wait for the first to run
    graphs = [reference.graph for reference in references]
    measures = {name: measure(run_system(name, graphs, corpus)[0], references) for name in names}
    summary = summarise(measures, list(combinations(names, 2)))
    if as_json:
        print(json.dumps({"split": split, **summary}))
        return
    print(systems_table(summary, names).markdown(), end="\n\n")
    if len(names) > 1:
        print(comparisons_table(summary["comparisons"]).markdown(), end="\n\n")
    print(f"split:{split}|{summary['signature']}")


def reproduce(
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="For the tables and figures.")] = Path(
        "runs/results"
    ),
    data: CorpusOption = None,
    runs: Annotated[Path, Option(metavar="DIR", help="Where the two ablations are trained, or resumed.")] = Path(
        "runs"
    ),
    steps: Annotated[int | None, Option(min=1, help="Train the ablations for fewer steps, as a trial.")] = None,
    sample: Annotated[int | None, Option(min=1, metavar="N", help="Use N graphs of each split, as a trial.")] = None,
) -> None:
    """Train the paper's ablations, then make its Tables 2 to 5 and Figures 2 and 3, beside our models."""
    from ..data import Corpus

    corpus = Corpus.open(data or default_corpus())

    from ..evaluation import reproduce as experiments
    from ..training.run import train

    for preset in experiments.ABLATIONS.values():
        train(preset, corpus, runs / preset, steps=steps)
    experiments.reproduce(corpus, runs, output, sample)
    print((output / "tables.md").read_text(encoding="utf-8"), end="")
