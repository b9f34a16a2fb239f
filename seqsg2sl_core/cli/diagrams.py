"""`seqsg2sl diagrams classify | train | experiment`."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Exit, Option, Typer

from ..errors import InputError, located
from ..files import write_text

if TYPE_CHECKING:
    from ..diagrams import Diagram, Prediction, Sample
    from ..diagrams.dataset import File

diagrams = Typer(help="Classify a diagram and its parts from layout alone.", no_args_is_help=True)

DataArgument = Annotated[
    list[Path], Argument(help="Folders, zips and class files of AI2D and AI2D-RST, in any order.", metavar="DATA...")
]
SeedOption = Annotated[int, Option(min=0, max=2**31)]
_EXTRA = {"sklearn": "scikit-learn", "torch_geometric": "torch_geometric", "optuna": "optuna", "scipy": "scipy"}


@diagrams.command()
def classify(
    files: Annotated[
        list[str],
        Argument(help="AI2D annotations, or folders or zips of them; - is standard input.", metavar="FILE..."),
    ],
    as_json: Annotated[bool, Option("--json", help="Print one JSON object a file.")] = False,
    model: Annotated[Path | None, Option(help="A folder that `diagrams train` wrote.", metavar="DIR")] = None,
) -> None:
    """Name the type of each element and the class of each diagram. A bad file does not stop the others."""
    from ..diagrams import DiagramClassifier, diagram_from_json

    classifier = DiagramClassifier.load(model)
    annotations = [found for name in files for found in _annotations(name)]
    failures = 0
    for name, file in annotations:
        try:
            with located(name):
                diagram = diagram_from_json(file.json())
        except InputError as error:
            print(f"error: {error}", file=sys.stderr)
            failures += 1
            continue
        for note in diagram.notes:
            print(f"note: {name}: {note}", file=sys.stderr)
        prediction = classifier.classify(diagram)
        if as_json:
            print(json.dumps(_as_json(name, diagram, prediction) | {"known_categories": classifier.known_categories}))
        else:
            print(_as_text(name, diagram, prediction))
    if not as_json and failures < len(annotations):
        print(f"Classes with enough examples to learn: {', '.join(classifier.known_categories) or 'none'}.")
        print("A diagram of any other class comes out as unknown, or as one of these.")
    if failures:
        raise Exit(2)


@diagrams.command()
def train(
    data: DataArgument,
    output: Annotated[Path, Option("--output", "-o", help="The model's folder.", metavar="DIR")],
    labels: Annotated[
        Literal["ai2d", "coarse", "fine"], Option(help="AI2D's 17 classes, or AI2D-RST's 5 or 12.")
    ] = "ai2d",
    seed: SeedOption = 0,
) -> None:
    """Train the shipped design on all the diagrams given."""
    from ..diagrams import DiagramClassifier, read_dataset

    if (output / "config.json").exists() or (output / "model.safetensors").exists():
        DiagramClassifier.load(output)  # never write over a model of another kind
    samples = read_dataset(*data)
    with _needs_extra():
        from ..diagrams.train import train_classifier
    _print_notes(samples)
    classifier = train_classifier([s.diagram for s in samples], [s.labels.get(labels) for s in samples], seed)
    classifier.save(output)
    for name, count in classifier.examples.items():
        print(f"{name}: {count}{'' if name in classifier.known_categories else ', too few to learn'}", file=sys.stderr)
    print(output)


@diagrams.command()
def experiment(
    data: DataArgument,
    output: Annotated[
        Path, Option("--output", "-o", help="Where the tables and finished runs go.", metavar="DIR")
    ] = Path("diagram-experiment"),
    budget: Annotated[
        Literal["paper", "small"], Option(help="paper: the whole protocol. small: 5 trials, in narrower ranges.")
    ] = "paper",
    runs: Annotated[int | None, Option(min=1, help="Shuffled splits, in place of the budget's 20.")] = None,
    trials: Annotated[int | None, Option(min=1, help="Search trials a network, in place of the budget's.")] = None,
    epochs: Annotated[int | None, Option(min=1, help="Epochs at most, in place of the budget's 100.")] = None,
    storage: Annotated[str | None, Option(help="An optuna database for workers to share.", metavar="URL")] = None,
    seed: SeedOption = 0,
) -> None:
    """Write the paper's Tables 3 to 6. Run the same command again to resume, or several at once to share the work."""
    from dataclasses import replace

    from ..diagrams import read_dataset

    samples = read_dataset(*data)
    with _needs_extra():
        import torch

        from ..diagrams.paper import tables
        from ..diagrams.paper.experiment import Experiment
        from ..diagrams.paper.protocol import BUDGETS
    torch.set_num_threads(1)  # the networks are too small to gain from more
    plan = BUDGETS[budget]
    plan = replace(plan, runs=runs or plan.runs, trials=trials or plan.trials, epochs=epochs or plan.epochs)
    _print_notes(samples)
    study = Experiment(samples, output, plan, seed, storage)
    if left_out := len(samples) - len(study.samples):
        print(f"note: {left_out} diagrams are left out: they are empty, or lack an AI2D-RST file", file=sys.stderr)
    print(f"{len(study.samples)} diagrams, {plan.trials} trials and {plan.runs} runs a network", file=sys.stderr)
    torch.set_flush_denormal(True)  # decayed weights are slow otherwise
    try:
        scores = tables.score(study.run(lambda column: print(*column, file=sys.stderr)))
    finally:
        torch.set_flush_denormal(False)  # it changes all of the process's arithmetic
    text = tables.markdown(study, scores)
    write_text(output / "tables.md", text)
    write_text(output / "results.json", json.dumps(tables.record(study, scores)))
    print(text, end="")


@contextmanager
def _needs_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (package := _EXTRA.get(str(error.name).partition(".")[0])) is None:
            raise
        raise InputError(
            f"this command needs {package}, of the diagrams extra: pip install {' '.join(_EXTRA.values())}"
        ) from None


def _annotations(name: str) -> "list[tuple[str, File]]":
    from ..diagrams.dataset import File, files_in

    path = Path(name)
    if name == "-":
        return [(name, File(path, lambda: sys.stdin.buffer))]
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return [(name, next(files_in(path)))]
    found = [(str(file.path), file) for file in files_in(path) if file.is_annotation and not file.is_rst]
    if not found:
        raise InputError(f"{name}: no AI2D annotations (files named N.png.json) here")
    return found


def _print_notes(samples: "list[Sample]") -> None:
    for sample in samples:
        for note in sample.diagram.notes:
            print(f"note: {sample.name}: {note}", file=sys.stderr)


def _as_json(name: str, diagram: "Diagram", prediction: "Prediction") -> dict[str, Any]:
    ids = [element.id for element in diagram.elements]
    by_class = {category: round(value, 4) for category, value in prediction.category_probabilities.items()}
    return {
        "file": name,
        "elements": dict(zip(ids, prediction.types, strict=True)),
        "category": prediction.category,
        "probability": round(prediction.probability, 4),
        "category_probabilities": by_class,
        "element_probabilities": dict(zip(ids, prediction.element_probabilities.max(1).round(4).tolist(), strict=True)),
        "notes": diagram.notes,
    }


def _as_text(name: str, diagram: "Diagram", prediction: "Prediction") -> str:
    likeliest = [f"{label} {value:.0%}" for label, value in prediction.category_probabilities.items() if value >= 0.05]
    by_type: dict[str, list[str]] = {}
    for element, kind in zip(diagram.elements, prediction.types, strict=True):
        shown = element.id if element.id.isprintable() else ascii(element.id)
        by_type.setdefault(kind, []).append(shown if kind == element.kind else f"{shown} (listed under {element.kind})")
    lines = [f"  {kind}: {', '.join(ids)}" for kind, ids in by_type.items()]
    return "\n".join([f"{name}: {prediction.category} ({', '.join(likeliest)})", *(lines or ["  no elements"])])
