"""Native Python in place of Pyodide, for tests of the page that do not depend on which answers."""

import json
import os
import pkgutil
import subprocess
from functools import cache

from site_build.jobs.node import WEB
from site_build.kit.serve import respond
from tests.browser.server import reply

# Like the real worker, it is ready once the page has handed it every file, and answers in order.
WORKER = b"""
let waiting, answered = Promise.resolve();
onmessage = ({ data }) => {
  if (data.start) {
    waiting = Object.keys(data.start.files).length;
    postMessage({ type: "started" });
  } else if (data.packed) {
    if (--waiting === 0) postMessage({ type: "ready" });
  } else {
    answered = answered.then(async () => {
      const response = await fetch("native-call", { method: "POST", body: JSON.stringify(data) });
      postMessage({ type: "reply", result: await response.text() });
    });
  }
};
"""
# This replaces the page's whole script, and is ready when a test says so.
STAND_IN = """
import { mountWidget } from "../widgets/web/widget.js";
window.python = Object.assign(new EventTarget(), {
  state: "idle", progress: 0.5, answered: 0, gate: null,
  become(state) { this.state = state; this.dispatchEvent(new Event("change")); },
  start() { if (this.state === "idle") this.become("loading"); },
  async call(_, json) { this.start(); await this.gate; this.answered++; return respond(json); },
  hold() { this.gate = new Promise((resolve) => { this.release = resolve; }); },
});
for (const _ of "twice") mountWidget(document.querySelector("[data-widget]"), python);
"""


def native_worker(request):
    """A server's hook. The site's own script runs, and this process answers its widgets' calls."""
    if "/worker.js" in request.path:
        return reply(request, WORKER, "text/javascript")
    if request.path.endswith("/native-call"):
        call = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        return reply(request, pkgutil.resolve_name(call["target"])(call["argument"]).encode())
    return False


@cache
def stand_in_script():
    esbuild = [WEB / "node_modules/.bin/esbuild", "--bundle"]
    environment = os.environ | {"NODE_PATH": str(WEB / "node_modules")}
    built = subprocess.run(
        esbuild, input=STAND_IN.encode(), cwd=WEB, env=environment, check=True, capture_output=True
    )
    return built.stdout


def use_stand_in(context):
    """For the widgets' own pages of a built site."""
    context.expose_function("respond", respond)
    context.route(
        "**/main.js",
        lambda route: route.fulfill(body=stand_in_script(), content_type="text/javascript"),
    )


def become(page, state):
    page.evaluate("state => python.become(state)", state)
