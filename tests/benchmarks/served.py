"""What the page's benchmarks share: seeded graphs, and the page's own way of calling the server."""

import json
import os
import random
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

os.environ["OMP_NUM_THREADS"] = "1"
sys.path.insert(0, str(Path(__file__).parents[2]))

NAMES = "man woman horse dog tree car sky grass table cup window building boat water bird hat chair sheep".split()
PREDICATES = ["on", "near", "behind", "above", "next to", "has", "with", "in front of"]


def graph_text(relationships, seed):
    """A tree of objects, with further relationships between them once there are 60."""
    draw = random.Random(seed)
    kinds = draw.choices(NAMES, k=min(relationships + 1, 60))
    names = [f"{kind}:{kinds[: index + 1].count(kind)}" for index, kind in enumerate(kinds)]
    lines = [f"{names[at]}, {draw.choice(PREDICATES)}, {draw.choice(names[:at])}" for at in range(1, len(names))]
    return "\n".join(lines + [", near, ".join(draw.sample(names, 2)) for _ in range(relationships - len(lines))])


def post(url, endpoint, *data):
    """One request through Gradio's queue, and its first output."""
    connection, path = HTTPConnection(urlsplit(url).netloc), f"/gradio_api/call/{endpoint}"
    connection.request("POST", path, json.dumps({"data": data}).encode(), {"Content-Type": "application/json"})
    connection.request("GET", f"{path}/{json.load(connection.getresponse())['event_id']}")
    events = connection.getresponse().read().decode()
    connection.close()
    assert "event: complete\ndata: " in events, events
    return json.loads(events.rpartition("event: complete\ndata: ")[2])[0]


def call(url, queue, name, **arguments):
    """What the page's `call` does."""
    reply = json.loads(post(url, queue, name, json.dumps(arguments)))
    assert "result" in reply, reply
    return reply["result"]
