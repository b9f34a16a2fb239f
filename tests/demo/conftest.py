import json
from base64 import b64encode

import pytest

from demo.transfer import Upload


@pytest.fixture
def file_of():
    """A value as an uploaded JSON file."""

    def upload(content, name="mine.json", encoding="utf-8"):
        return Upload(name=name, data=b64encode(json.dumps(content).encode(encoding)))

    return upload
