import json
import os

import pytest

from demo import models
from demo.calls import Calls
from demo.tab import Settings, Tab
from demo.worker import in_worker
from seqsg2sl_core import InputError
from seqsg2sl_core.paths import CHECKPOINTS


def halve(number: int, settings: Settings):
    if number % 2:
        raise InputError("it is odd")
    return [number // 2, settings.model]


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("sums.halve", '{"number": 4, "settings": {"model": "/etc"}}', {"result": [2, "gcn"]}),
        ("sums.halve", '{"number": 3}', {"error": "it is odd"}),
        ("sums.halve", "{}", {"error": "number: Missing required argument"}),
        ("sums.halve", "[]", {"error": "the request is not readable: Input should be an object"}),
        ("sums.other", "{}", {"error": "the app does not know this request; reload the page"}),
    ],
)
def test_a_call_gives_its_result_or_the_cause(name, arguments, expected):
    calls = Calls([Tab("sums", "Sums", [], light=[halve])], Settings(model="gcn"))
    assert json.loads(calls.light(name, arguments)) == expected


def test_heavy_jobs_run_in_another_process_which_is_replaced_if_it_dies():
    with pytest.raises(InputError, match="stopped"):
        in_worker(os._exit, 1)
    assert in_worker(os.getppid) == os.getpid()


def test_a_checkpoint_folder_is_offered_under_a_name_and_never_as_a_path():
    settings = Settings(model=str(CHECKPOINTS / "gcn"))
    assert list(models.offered(settings)) == ["custom", "mason", "paper", "gcn"]
    assert models.load(None, settings).decoders == ("direct",)
    with pytest.raises(InputError, match="there is no model"):
        models.load(settings.model, settings)
