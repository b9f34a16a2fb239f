"""Send requests through one server and watch its memory and files: `python tests/benchmarks/soak.py [COUNT]`."""

import json
import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from served import call, graph_text, post

from tests.browser.serving import running


def visit(url, seed):
    """Ten requests, as one visitor makes them. Each visitor has a graph of their own."""
    text = graph_text(1 + seed % 9, seed)
    call(url, "light", "build.read", work={"text": text[:-1] + "zq"})
    call(url, "light", "build.read", work={"text": text})
    scene = call(url, "light", "build.generate", work={"text": text})["scene"]
    call(url, "light", "build.generate", work={"text": text, "replay": True, "bacs": scene["bacs"]})
    call(url, "light", "build.export", scene=scene, format="html")
    call(url, "heavy", "build.render", scene=scene, format="png" if seed % 10 else "gif")
    call(
        url, "heavy", "build.read_file", file={"name": "a.json", "data": b64encode(json.dumps(scene).encode()).decode()}
    )
    other = post(url, "translate", text, None, "sample", seed, False, None, None, None)
    post(url, "replay", other["bacs"], text)
    post(url, "score", scene, [other], 0.5)


def main(count):
    with TemporaryDirectory() as folder:
        temporary = {"TMPDIR": folder, "TEMP": folder, "GRADIO_TEMP_DIR": folder}
        with running(environment=temporary) as server:
            process = psutil.Process(server.pid)
            print(
                "| Requests | Server (MB) | Heavy-job process (MB) | Temporary files | Threads |\n|---|---|---|---|---|"
            )
            visitors = count // 10
            for visitor in range(1, visitors + 1):
                visit(server.url, visitor)
                if visitor % max(visitors // 8, 1) == 0:
                    own, worker = (
                        each.memory_info().rss / 2**20
                        for each in (process, max(process.children(), key=lambda child: child.memory_info().rss))
                    )
                    files = sum(path.is_file() for path in Path(folder).rglob("*"))
                    print(
                        f"| {10 * visitor:,} | {own:.1f} | {worker:.1f} | {files} | {process.num_threads()} |",
                        flush=True,
                    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
