"""The Python side of the page's `call`: checked arguments in, and JSON out."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from typing import Any

from pydantic import TypeAdapter, ValidationError, validate_call
from pydantic_core import to_json

from seqsg2sl_core.errors import InputError

from .tab import Settings, Tab
from .worker import in_worker

_KEYWORDS = TypeAdapter(dict[str, Any])


class Calls:
    """The functions of all tabs, each under the name `tab.function`."""

    def __init__(self, tabs: Sequence[Tab], settings: Settings) -> None:
        self.light_functions = {f"{tab.id}.{call.__name__}": call for tab in tabs for call in tab.light}
        self.heavy_functions = {f"{tab.id}.{call.__name__}": call for tab in tabs for call in tab.heavy}
        self.settings = settings

    def light(self, name: str, arguments: str) -> str:
        return answer(self.light_functions.get(name), arguments, self.settings)

    def heavy(self, name: str, arguments: str) -> str:
        try:
            return in_worker(answer, self.heavy_functions.get(name), arguments, self.settings)
        except InputError as error:
            return json.dumps({"error": str(error)})


def answer(function: Callable[..., Any] | None, arguments: str, settings: Settings) -> str:
    """`{"result": ...}`, or `{"error": ...}` for bad input. A parameter named `settings` gets the app's own."""
    try:
        if function is None:
            raise InputError("the app does not know this request; reload the page")
        keywords = _keywords(arguments)
        if "settings" in signature(function).parameters:
            keywords["settings"] = settings
        return to_json({"result": checked(function)(**keywords)}, inf_nan_mode="null").decode()
    except InputError as error:
        return json.dumps({"error": str(error)})


def _keywords(arguments: str) -> dict[str, Any]:
    try:
        return _KEYWORDS.validate_json(arguments)
    except ValidationError as error:
        raise InputError(f"the request is not readable: {error.errors()[0]['msg']}") from None


@cache
def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, raising an InputError for an argument that does not fit its annotation."""
    validated = validate_call(function)

    def call(**keywords: Any) -> Any:
        try:
            return validated(**keywords)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None

    return call
