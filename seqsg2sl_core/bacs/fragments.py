"""A graph as sequences (section 3.1): semantic fragments, and the node sequence that says whose box each brick is."""

from typing import Literal, NamedTuple

from ..scene import SceneGraph

Role = Literal["subject", "object", "lone"]


class Brick(NamedTuple):
    """The place of five words, which make one box for the object `node`."""

    node: int
    role: Role
    segment: int  # the relationship's index; each lone object has a segment of its own, after them


def bricks(graph: SceneGraph) -> list[Brick]:
    """Two bricks for each relationship, in order, then one for each object that is in none."""
    placed = []
    for segment, (subject, _, target) in enumerate(graph.relationships):
        placed += [Brick(subject, "subject", segment), Brick(target, "object", segment)]
    lone = enumerate(graph.lone_objects, len(graph.relationships))
    return placed + [Brick(node, "lone", segment) for segment, node in lone]


def node_sequence(graph: SceneGraph) -> list[int]:
    """The object of each brick. Names and attributes reach the layout through it."""
    return [brick.node for brick in bricks(graph)]


def fragments(graph: SceneGraph) -> list[tuple[str, ...]]:
    """A (subject, predicate, object) of words for each relationship, then a (name,) for each lone object."""
    names = [name.replace(" ", "_") for name in graph.classes]
    triplets = [(names[s], "_".join(predicate.lower().split()), names[o]) for s, predicate, o in graph.relationships]
    return [*triplets, *((names[node],) for node in graph.lone_objects)]
