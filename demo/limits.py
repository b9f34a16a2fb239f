"""The most that the app takes from a visitor."""

from seqsg2sl_core.errors import InputError
from seqsg2sl_core.scene import MAX_OBJECTS, MAX_RELATIONSHIPS, SceneGraph

MAX_UPLOAD = 24 * 2**20  # bytes, for all the files of one request
MAX_WAITING = 200  # requests in the queue


def check_size(graph: SceneGraph) -> None:
    if len(graph.objects) > MAX_OBJECTS or len(graph.relationships) > MAX_RELATIONSHIPS:
        raise InputError(
            f"the scene has {len(graph.objects)} objects and {len(graph.relationships)} relationships; "
            f"the limit is {MAX_OBJECTS} objects and {MAX_RELATIONSHIPS} relationships"
        )
