import json
import shutil

import pytest
from PIL import Image

from seqsg2sl_core import InputError
from seqsg2sl_core.diagrams import diagram_from_json, read_dataset, read_diagram
from seqsg2sl_core.diagrams.ai2d_rst import COARSE_CLASS, rst_from_json

BOX = {"rectangle": [[0, 0], [9, 4]]}


def test_label_sets_have_the_papers_sizes():
    assert (len(set(COARSE_CLASS.values())), len(COARSE_CLASS)) == (5, 12)


def test_a_connector_is_linked_to_both_ends_and_links_are_not_repeated():
    relationships = [("a", "c", "b"), ("c", "a", "b"), ("a", "a", None), ("d", "b", None)]
    diagram = diagram_from_json(
        {
            "text": dict.fromkeys("abcd", BOX),
            "relationships": {
                str(ends): dict(zip(("origin", "destination", "connector"), ends, strict=True))
                for ends in relationships
            },
        }
    )
    assert diagram.links == [(0, 1), (1, 2), (1, 3)]


def test_a_dangling_id_costs_only_its_relationship_and_is_reported():
    diagram = diagram_from_json({"text": {"T0": BOX}, "relationships": {"r": {"origin": "T0", "destination": "B9"}}})
    assert (len(diagram.elements), diagram.links) == (1, [])
    assert diagram.notes == ("relationship 'r' is left out: there is no element 'B9'",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(tmp_path, encoding):
    (tmp_path / "a.json").write_text(json.dumps({"text": {"é": BOX}}, ensure_ascii=False), encoding=encoding)
    assert read_diagram(tmp_path / "a.json").elements[0].id == "é"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\x89PNG\r\n\x1a\n", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not an AI2D annotation"),
        (b'{"objects": ["man"], "relationships": []}', "not an AI2D annotation"),
        (b'{"text": "a man on a horse"}', "text must map each id to a record"),
        (b'{"grouping": []}', "AI2D-RST file holds no shapes"),
        (b'{"text": {"T0": {}}}', "text 'T0': it has no rectangle"),
        (b'{"text": {"T0": {}, "T0": {}}}', "'T0' is listed twice"),
        (b'{"text": {"T0": {"rectangle": [[1, 2]]}}}', "two corners"),
        (b'{"text": {"X": {"polygon": [[1, 2]]}}, "blobs": {"X": {}}}', "blobs 'X': this id is under text too"),
        (b'{"blobs": {"B0": {"polygon": []}}}', "blobs 'B0': a shape is a list"),
        (b'{"blobs": {"B0": {"polygon": [[1, 2], [3]]}}}', "a shape is a list"),
        (b'{"blobs": {"B0": {"polygon": [[1, null]]}}}', "a shape is a list"),
        (b'{"blobs": {"B0": {"polygon": [[1, NaN]]}}}', "finite"),
        (b'{"text": {}, "relationships": {"r": {"origin": "T0"}}}', "relationships 'r': origin, destination"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_files_name_the_place_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.json: .*{cause}"):
        read_diagram(tmp_path / "bad.json")


def test_folders_and_zips_read_alike(dataset, tmp_path):
    shutil.copytree(dataset, tmp_path / "data")
    (tmp_path / "data/ai2d/images").mkdir()
    Image.new("L", (700, 650)).save(tmp_path / "data/ai2d/images/0.png")
    (tmp_path / "data/ai2d/annotations/._0.png.json").write_bytes(b"\0\5\x16\7")  # as macOS leaves them
    zips = [shutil.make_archive(tmp_path / name, "zip", tmp_path / "data", name) for name in ("ai2d", "rst")]
    for paths in ([tmp_path / "data"], zips, [tmp_path]):
        samples = read_dataset(*paths)
        assert len(samples) == 21
        assert samples[0].labels == {"ai2d": "lifeCycles", "fine": "cycle", "coarse": "connected"}
        assert [sample.diagram.size for sample in samples[:2]] == [(700, 650), None]
        assert all(sample.rst for sample in samples)


def test_bad_datasets(dataset, tmp_path):
    with pytest.raises(InputError, match="no AI2D annotations"):
        read_dataset(dataset / "rst")
    with pytest.raises(InputError, match="no such file or folder"):
        read_dataset(tmp_path / "absent")
    (tmp_path / "0.png.json").write_text('{"text": {}}')
    with pytest.raises(InputError, match="which has the same name"):
        read_dataset(dataset, tmp_path)
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    with pytest.raises(InputError, match=r"cut\.zip: not a zip"):
        read_dataset(tmp_path / "cut.zip")


def test_rst_trusts_kinds_and_takes_geometry_from_ai2d():
    grouping = [
        {"id": "I0", "name": "I0", "data": {"kind": "imageConsts"}, "adjacencies": [{"nodeTo": "I0", "data": {}}]},
        {"id": "T1X9ZZ", "data": {"kind": "group"}, "adjacencies": [{"nodeTo": "T0", "data": {}}]},
        {"id": "T0", "data": {"kind": "text"}},
    ]
    diagram = diagram_from_json({"text": {"T0": BOX}})
    rst = rst_from_json({"grouping": grouping, "connectivity": None}, diagram)
    assert [(e.kind, e.outline is None) for e in rst.elements] == [
        ("imageConsts", True),
        ("group", True),
        ("text", False),
    ]
    assert (rst.grouping, rst.connectivity) == (((0, 0), (1, 2)), ())
    with pytest.raises(InputError, match="'T0', which is not a node"):
        rst_from_json({"grouping": grouping[:2]}, diagram)
    with pytest.raises(InputError, match="'T0' has no shape"):
        rst_from_json({"grouping": grouping}, diagram_from_json({"text": {}}))
    with pytest.raises(InputError, match="'data' is missing"):
        rst_from_json({"grouping": [{"id": "I0"}]}, diagram)
