"""A diagram's prediction, as `diagrams classify` prints it."""

from typing import Any

from .classifier import Prediction
from .diagram import Diagram


def as_json(name: str, diagram: Diagram, prediction: Prediction) -> dict[str, Any]:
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


def as_text(name: str, diagram: Diagram, prediction: Prediction) -> str:
    likeliest = [f"{label} {value:.0%}" for label, value in prediction.category_probabilities.items() if value >= 0.05]
    by_type: dict[str, list[str]] = {}
    for element, kind in zip(diagram.elements, prediction.types, strict=True):
        shown = element.id if element.id.isprintable() else ascii(element.id)
        by_type.setdefault(kind, []).append(shown if kind == element.kind else f"{shown} (listed under {element.kind})")
    lines = [f"  {kind}: {', '.join(ids)}" for kind, ids in by_type.items()]
    return "\n".join([f"{name}: {prediction.category} ({', '.join(likeliest)})", *(lines or ["  no elements"])])
