"""The widgets' script with native Python in place of the worker, ready when a test says so."""

import os
import subprocess
from functools import cache

from site_build.jobs.node import WEB
from site_build.kit.serve import respond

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
