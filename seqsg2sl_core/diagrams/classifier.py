"""The shipped model: a type for each element and a class for the diagram, from outlines and links. Needs only numpy."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from ..errors import InputError
from ..files import atomic
from ..paths import CHECKPOINTS
from .diagram import ELEMENT_TYPES, Diagram
from .features import Links, Outlines, ShapeGraph, diagram_features, element_features

FORMAT = 1
UNKNOWN = "unknown"  # not "other", which is one of AI2D's classes
MIN_EXAMPLES = 5  # rarer classes are learnt together, as UNKNOWN
MIN_PROBABILITY = 0.5
MAX_DISTANCE = 1.4  # from the mean of a class, in standard deviations a feature


def standardise(features: np.ndarray, mean: np.ndarray, scale: np.ndarray) -> np.ndarray:
    return np.clip((features - mean) / scale, -4, 4)


def _softmax(logits: np.ndarray) -> np.ndarray:
    exponentials = np.exp(logits - logits.max(-1, keepdims=True))
    return exponentials / exponentials.sum(-1, keepdims=True)


class ElementModel(NamedTuple):
    """A perceptron with one hidden layer over the four types that have a shape."""

    mean: np.ndarray
    scale: np.ndarray
    hidden_weight: np.ndarray
    hidden_bias: np.ndarray
    weight: np.ndarray
    bias: np.ndarray

    def probabilities(self, graph: ShapeGraph) -> np.ndarray:
        """[elements, ELEMENT_TYPES]. An element with no shape can only be the image constant."""
        inputs = standardise(element_features(graph), self.mean, self.scale)
        hidden = np.maximum(inputs @ self.hidden_weight + self.hidden_bias, 0)
        has_shape = graph.geometry.has_shape[:, None]
        return np.hstack([_softmax(hidden @ self.weight + self.bias) * has_shape, ~has_shape])


class CategoryModel(NamedTuple):
    """Logistic regression over the learnt classes and then UNKNOWN."""

    mean: np.ndarray
    scale: np.ndarray
    weight: np.ndarray
    bias: np.ndarray
    centres: np.ndarray  # [classes, features]

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        """A linear model grows surer the further a diagram is from all it has seen, so distance goes to UNKNOWN."""
        inputs = standardise(features, self.mean, self.scale)
        probabilities = _softmax(inputs @ self.weight + self.bias)
        distance = np.sqrt(np.square(inputs - self.centres[probabilities.argmax()]).mean())
        unfamiliar = 1 / (1 + np.exp(12 * (MAX_DISTANCE - distance)))
        probabilities *= 1 - unfamiliar
        probabilities[-1] += unfamiliar
        return probabilities


def learnt_classes(examples: dict[str, int]) -> list[str]:
    return [name for name, count in examples.items() if count >= MIN_EXAMPLES and name != UNKNOWN]


def verdict(probabilities: dict[str, float]) -> str:
    return next((name for name, probability in probabilities.items() if probability > MIN_PROBABILITY), UNKNOWN)


@dataclass(frozen=True, eq=False)
class Prediction:
    element_probabilities: np.ndarray  # [elements, ELEMENT_TYPES]
    category_probabilities: dict[str, float]  # the learnt classes and UNKNOWN, likeliest first

    @property
    def types(self) -> list[str]:
        """In the order of the elements."""
        return [ELEMENT_TYPES[i] for i in self.element_probabilities.argmax(1).tolist()]

    @property
    def category(self) -> str:
        """A learnt class that is more likely than not, or else UNKNOWN."""
        return verdict(self.category_probabilities)

    @property
    def probability(self) -> float:
        """That of `category` or, for UNKNOWN, that the likeliest learnt class is wrong."""
        best = max((value for name, value in self.category_probabilities.items() if name != UNKNOWN), default=0.0)
        return max(best, 1 - best)


@dataclass(frozen=True, eq=False)
class DiagramClassifier:
    elements: ElementModel
    categories: CategoryModel
    examples: dict[str, int]  # how many training diagrams each class had

    @property
    def known_categories(self) -> list[str]:
        return learnt_classes(self.examples)

    def classify(self, diagram: Diagram) -> Prediction:
        return self.classify_shapes(diagram.outlines, diagram.links)

    def classify_shapes(self, outlines: Outlines, links: Links) -> Prediction:
        """An outline is a [corners, 2] array, or None for the image constant; a link is a pair of indices."""
        if not all(0 <= end < len(outlines) for link in links for end in link):
            raise InputError(f"a link names an element that is not among the {len(outlines)} given")
        if all(outline is None for outline in outlines):
            nothing = dict.fromkeys(self.known_categories, 0.0)
            return Prediction(np.eye(len(ELEMENT_TYPES))[[-1] * len(outlines)], {UNKNOWN: 1.0, **nothing})
        graph = ShapeGraph.of(outlines, links)
        by_element = self.elements.probabilities(graph)
        by_class = self.categories.probabilities(diagram_features(graph, by_element)).tolist()
        ranked = sorted(zip([*self.known_categories, UNKNOWN], by_class, strict=True), key=lambda pair: -pair[1])
        return Prediction(by_element, dict(ranked))

    @classmethod
    def load(cls, folder: str | Path | None = None) -> "DiagramClassifier":
        """The shipped model, or the one that `diagrams train` wrote to `folder`."""
        folder = CHECKPOINTS / "diagrams" if folder is None else Path(folder)
        try:
            config, weights = json.loads((folder / "config.json").read_bytes()), load_file(folder / "model.safetensors")
            if config["model"] != "diagrams" or config["format"] != FORMAT:
                raise ValueError(
                    f"it holds {config['model']!r} in format {config['format']}, not 'diagrams' in {FORMAT}"
                )
            classifier = cls(
                ElementModel(*(weights[f"elements.{name}"] for name in ElementModel._fields)),
                CategoryModel(*(weights[f"categories.{name}"] for name in CategoryModel._fields)),
                dict(config["examples"]),
            )
            if len(classifier.categories.bias) != len(classifier.known_categories) + 1:
                raise ValueError("the classes in config.json do not match the weights")
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise InputError(f"{folder}: not a diagram model: {cause}") from None
        return classifier

    def save(self, folder: str | Path) -> None:
        parts = {"elements": self.elements._asdict(), "categories": self.categories._asdict()}
        weights = {
            f"{part}.{name}": np.ascontiguousarray(array) for part in parts for name, array in parts[part].items()
        }
        config = {"model": "diagrams", "format": FORMAT, "examples": self.examples}
        with atomic(Path(folder, "model.safetensors")) as tensors, atomic(Path(folder, "config.json")) as text:
            tensors.write_bytes(save(weights))
            text.write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")
