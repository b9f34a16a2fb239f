import pytest

from seqsg2sl_core import Layout, SceneGraph
from seqsg2sl_core.rules import drawing_order, rule_for, unmet

OBJECT = (10, 10, 10, 10)


def broken(predicate, subject, names=("a", "b")):
    return unmet(Layout(SceneGraph(names, [(0, predicate, 1)]), 40, 40, [subject, OBJECT]))


@pytest.mark.parametrize(
    ("predicate", "keeps", "breaks"),
    [
        ("above", (0, 9, 10, 10), (0, 10, 10, 10)),
        ("under", (0, 11, 10, 10), (0, 10, 10, 10)),
        ("left of", (5, 10, 10, 10), (6, 10, 10, 10)),
        ("right of", (30, 0, 5, 5), (0, 0, 5, 5)),
        ("next to", (8, 10, 4, 4), (9, 10, 4, 4)),
        ("inside", (8, 10, 10, 10), (7, 10, 10, 10)),
        ("surrounding", (0, 0, 18, 30), (0, 0, 17, 30)),
        ("in", (0, 0, 15, 30), (0, 0, 14, 30)),
        ("wearing", (0, 0, 15, 30), (12, 12, 2, 2)),
        ("on", (0, 0, 10, 10), (0, 0, 9, 10)),
        ("on top of", (10, 5, 5, 5), (10, 15, 5, 5)),
    ],
)
def test_each_rule_at_its_edge(predicate, keeps, breaks):
    assert broken(predicate, keeps) == []
    assert broken(predicate, breaks) == [f"a, {predicate}, b"]


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("to the left of", "left of"), ("is on the right side of", "right of"), ("Inside Of", "inside"),
        ("sit on", "on"), ("sits on top of", "on top of"), ("parked next to", "next to"), ("wore", "wearing"),
        ("flying over", "above"), ("surrounds", "surrounding"), ("surrounded by", "inside"), ("rides", "on"),
    ],
)  # fmt: skip
def test_rules_follow_the_meaning(typed, meaning):
    assert rule_for(typed) == rule_for(meaning) != ()


@pytest.mark.parametrize("predicate", ["near", "in front of", "covered by", "looking over", "has", "on side of"])
def test_other_predicates_have_no_rule(predicate):
    assert rule_for(predicate) == ()


def test_objects_of_one_name_are_apart_unless_a_rule_joins_them():
    assert broken("near", OBJECT, ["sheep", "Sheep"]) == ["sheep apart from Sheep:2"]
    assert broken("inside", OBJECT, ["box", "box"]) == []
    assert unmet(Layout(SceneGraph(["a"], [(0, "above", 0)]), 40, 40, [OBJECT])) == []


def test_larger_boxes_are_drawn_first_unless_depth_was_typed():
    boxes = [(0, 0, 2, 2), (0, 0, 9, 9), (0, 0, 5, 5)]

    def order(*triplets):
        return drawing_order(Layout(SceneGraph("abc", triplets), 40, 40, boxes))

    assert order() == [1, 2, 0]
    assert order((0, "standing behind", 1)) == order((1, "in front of", 0)) == [2, 0, 1]
    assert sorted(order((0, "behind", 1), (1, "behind", 0))) == [0, 1, 2]
