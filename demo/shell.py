"""The frame around the tabs: the header, the scripts and styles, and the two private events behind `call`."""

import json
from collections.abc import Sequence
from pathlib import Path

import gradio as gr

from seqsg2sl_core import player

from .calls import Calls
from .limits import MAX_UPLOAD
from .tab import Settings, Tab

TITLE = "Seq-SG2SL Studio"
STATIC = Path(__file__).with_name("static")
LIGHT_QUEUE = {"concurrency_id": "light", "concurrency_limit": 2}
HEAVY_QUEUE = {"concurrency_id": "heavy", "concurrency_limit": 1}
THEME = gr.themes.Base(font=[gr.themes.Font("system-ui")], font_mono=[gr.themes.Font("ui-monospace")]).set(
    body_background_fill="#f3f5f8", body_background_fill_dark="#0c1017"
)

_FRAME_SCRIPTS = ("state.js", "calls.js", "files.js", "studio.js")
_SHARED = """h, svg, fill, refill, icon, button, choice, clamp, reveal, percent, motionReduced, linkHover, ARROWS,
    Canvas, Player, studio"""
# Gradio starts components in no fixed order, so tabs and the frame meet at a promise.
_MEETING = "(window.studioStarted ??= Promise.withResolvers())"


def draw_shell(tabs: Sequence[Tab], settings: Settings) -> None:
    """Add the header, the tabs and their events to the Blocks being built."""
    frame = Tab("frame", TITLE, [STATIC / name for name in ("header.html", "studio.css", *_FRAME_SCRIPTS)])
    calls = Calls(tabs, settings)
    config = {
        "tabs": [{"id": tab.id, "title": tab.title} for tab in tabs],
        "heavy": list(calls.heavy_functions),
        "maxUpload": MAX_UPLOAD,
    }
    styles = [player.stylesheet(), frame.source(".css"), *(f"#tab-{t.id} {{{t.source('.css')}}}" for t in tabs)]
    script = f"""const config = {json.dumps(config)};
        {player.script()}
        {frame.source(".js")}
        studio.start().then(() => {_MEETING}.resolve({{{_SHARED}}}));"""
    _component(frame, f"<style>{''.join(styles)}</style>{frame.source('.html')}", script)
    for tab in tabs:
        script = f"""{_MEETING}.promise.then(({{{_SHARED}}}) =>
            studio.register("{tab.id}", element.firstChild, async (element, call) => {{
            const $ = (selector) => element.querySelector(selector);
            const data = {json.dumps(tab.data)};
            {tab.source(".js")}
            }}));"""
        _component(tab, f'<section id="tab-{tab.id}" class="sg-tab" hidden>{tab.source(".html")}</section>', script)
    gr.api(calls.light, api_name="light", api_visibility="private", **LIGHT_QUEUE)
    gr.api(calls.heavy, api_name="heavy", api_visibility="private", **HEAVY_QUEUE)


def _component(tab: Tab, html: str, script: str) -> None:
    named_script = f"{script}\n//# sourceURL={tab.id}.js"
    gr.HTML(html, js_on_load=named_script, apply_default_css=False, elem_classes=["sg-block"])
