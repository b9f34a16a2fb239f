import pytest

from seqsg2sl_core import InputError, Layout, Scene, SceneGraph
from seqsg2sl_core.files import atomic

PAIR = SceneGraph(["cat", "mat"], [(0, "on", 1)])


def test_classes_drop_case_and_attributes_but_not_part_of_a_name():
    graph = SceneGraph(
        ["Big brown Dog", "orange", "orange juice", "teddy_bear", "fuzzy cat"], [], [[]] * 4 + [["fuzzy"]]
    )
    assert graph.classes == ("dog", "orange", "orange juice", "teddy bear", "cat")


def test_labels_number_objects_of_one_name():
    assert SceneGraph(["sheep", "cow", "Sheep"]).labels == ("sheep", "cow", "Sheep:2")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SceneGraph(["cat"], [(0, "on", -1)]), "relationship 1 points to index -1"),
        (lambda: SceneGraph(["cat", " _ "]), "object 2 has no name"),
        (lambda: SceneGraph(["cat"], [(0, " ", 0)]), "relationship 1 has no predicate"),
        (lambda: Layout(PAIR, 4, 3, [(0, 0, 1, 1)]), "1 boxes for 2 objects"),
        (lambda: Layout(PAIR, 4, 3, [(0, 0, 1, 1), (0, 0, 1, float("nan"))]), r"box 2 \(mat\)"),
        (lambda: Layout(PAIR, 0, 3, [(0, 0, 1, 1)] * 2), "canvas"),
        (lambda: Scene(PAIR, 4, 3, [None, (0, 0, 1, 1)], pinned=[0]), r"\(cat\), which has no box"),
        (lambda: Scene(PAIR, boxes=[(0, 0, 1, 1)] * 2, pinned=[0]), "needs a width and a height"),
        (lambda: Scene(PAIR).layout, "no boxes"),
    ],
)
def test_bad_values_are_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(ZeroDivisionError), atomic(path) as draft:
        draft.write_text("new")
        raise ZeroDivisionError
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
