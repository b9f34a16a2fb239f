import pytest

from demo.examples import example_of, examples
from seqsg2sl_core import parse_graph
from seqsg2sl_core.models.checkpoint import Checkpoint
from seqsg2sl_core.rules import unmet


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_a_reference_lies_on_its_canvas_and_keeps_the_rules(example):
    layout = example.reference
    assert all(0 <= x < x + w <= layout.width and 0 <= y < y + h <= layout.height for x, y, w, h in layout.boxes)
    assert unmet(layout) == []


def test_the_default_model_knows_every_example_and_the_paper_s_knows_several():
    mason, paper = (Checkpoint.open(name).vocabulary for name in ("mason", "paper"))
    graphs = [example.graph for example in examples().values()]
    assert len(graphs) >= 12
    assert [str(error) for graph in graphs for error in mason.problems(graph)] == []
    assert sum(not paper.problems(graph) and not graph.lone_objects for graph in graphs) >= 4


def test_an_example_is_found_in_any_order():
    assert (
        example_of(parse_graph("Horse, on, grass; sky, above, grass; man, wearing, hat; man, riding, horse")).id
        == "rider"
    )
    assert example_of(parse_graph("grass, on, dog")) is None
