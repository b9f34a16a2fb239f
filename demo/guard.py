"""The gates in front of Gradio: one bounds each request, and one closes the routes that read, store or fetch files."""

from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from .limits import MAX_UPLOAD

_REFUSAL = "This app neither stores nor serves files."
_CLOSED = [f"/gradio_api/{route}" for route in ("file", "proxy", "upload", "process_recording", "component_server")]


def _without_files(app: ASGIApp) -> ASGIApp:
    async def gate(scope: Scope, receive: Receive, send: Send) -> None:
        closed = scope["type"] == "http" and any(route in scope["path"] for route in _CLOSED)
        await (PlainTextResponse(_REFUSAL, 403) if closed else app)(scope, receive, send)

    return gate


GATES = [
    Middleware(RequestBodyLimitMiddleware, max_body_size=MAX_UPLOAD * 3 // 2),  # files travel as base64
    Middleware(_without_files),
]
