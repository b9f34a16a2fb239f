"""A gate in front of Gradio: it bounds each request, and closes the routes that read, store or fetch files."""

from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from .transfer import MAX_UPLOAD

MAX_REQUEST = MAX_UPLOAD * 3 // 2  # files travel as base64
_CLOSED = tuple(
    f"/gradio_api/{route}" for route in ("file", "proxy", "upload", "process_recording", "component_server")
)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = _refusal(scope) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send)


def _refusal(scope: Scope) -> PlainTextResponse | None:
    headers = dict(scope["headers"])
    if any(route in scope["path"] for route in _CLOSED):
        return PlainTextResponse("This app neither stores nor serves files.", 403)
    if b"transfer-encoding" in headers:
        return PlainTextResponse("A request must state its length.", 411)
    if int(headers.get(b"content-length", 0)) > MAX_REQUEST:
        return PlainTextResponse(f"A request may be {MAX_REQUEST // 2**20} MB at most.", 413)
    return None
