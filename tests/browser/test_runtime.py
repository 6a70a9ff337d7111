"""python.js and the worker on a bare page, with a small book, on hosts good and bad."""

import gzip
import json
import shutil
import subprocess
import threading
from itertools import product

import pytest

from site_build.jobs.node import WEB, node_modules
from site_build.runtime.pack import pack_runtime
from site_build.runtime.probes import Probe
from tests.browser.server import refuse, reply, serve

BOOK = b"""
import numpy as np

def run(source):
    exec(source, names := {"np": np})
    return str(names.get("result"))

def divide(argument):
    return str(1 / int(argument))

def edition(argument):
    return "first"
"""
PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import {Python} from "./python.js";
const manifest = %s;
window.python = new Python(location.href, manifest);
window.another = new Python(location.href, manifest);
window.progress = [];
python.addEventListener("change", () => progress.push(python.progress));
window.run = (source, onOutput) =>
  python.call("book:run", source, onOutput).catch((error) => error.message);
window.settled = () => new Promise(function check(resolve) {
  if (python.state !== "loading") resolve(python.error || python.state);
  else python.addEventListener("change", () => check(resolve), {once: true});
});
</script>"""
HEAR_WORKER = """window.Worker = class extends Worker {
  constructor(...all) {
    super(...all);
    window.heard = new Promise((resolve) => this.addEventListener("message", () => resolve()));
  }
}"""
RESTART_WITHOUT = """async (file) => {
  python.stop();
  for (const name of await caches.keys()) {
    await (await caches.open(name)).delete(`assets/textbook/python/${file}`);
  }
  python.start();
}"""
ROLES = ["worker", "wasm", "loader", "boot", "extensions", "imports", "book"]


def deploy(folder, source):
    runtime = pack_runtime({"book.py": source}, [Probe("run", "book:run", "")], [], folder)
    for name, path in runtime.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
    (folder / "index.html").write_text(PAGE % json.dumps(runtime.manifest), encoding="utf-8")
    return {role: file["name"] for role, file in runtime.manifest["files"].items()}


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """The site's folder and the name of each file."""
    folder = tmp_path_factory.mktemp("bare")
    script = """require("esbuild").buildSync({entryPoints: ["python.js", "worker.js"], bundle: true,
      format: "esm", outdir: process.argv[1], nodePaths: [process.env.NODE_PATH]})"""
    node = [shutil.which("node"), "--input-type=commonjs", "-e", script, folder]
    subprocess.run(
        node, cwd=WEB.parent / "runtime/web", env={"NODE_PATH": str(node_modules())}, check=True
    )
    return folder, deploy(folder, BOOK) | {"worker": "worker.js"}


@pytest.fixture
def host(bare):
    with serve(bare[0]) as server:
        yield server


@pytest.fixture(scope="module")
def live(browser, bare):
    """One running Python for the tests that leave it usable, and its server."""
    with serve(bare[0], prefix="/") as server, browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        yield page, server


def run(page, source):
    return page.evaluate("source => run(source)", source)


def start(page):
    return page.evaluate("python.start(), settled()")


def fetched(server):
    return [path.rpartition("/")[2] for path, _ in server.log if path.endswith(".bin")]


def test_start_up_fetches_only_the_manifests_files_and_progress_only_rises(live, bare):
    page, server = live
    assert run(page, "result = np.linalg.solve([[2.0]], [6.0])") == "[3.]"
    assert sorted(fetched(server)) == sorted(set(bare[1].values()) - {"worker.js"})
    progress = page.evaluate("progress")
    assert progress == sorted(progress)
    assert (progress[0], progress[-1]) == (0, 1)


def test_the_books_code_keeps_its_source(live):
    page, _ = live
    traceback = page.evaluate("python.call('book:divide', '0').catch((error) => error.message)")
    assert "line 9, in divide\n    return str(1 / int(argument))" in traceback
    assert "bridge" not in traceback
    source = run(page, "import book, inspect; result = inspect.getsource(book.edition)")
    assert source == 'def edition(argument):\n    return "first"\n'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("result = np.fft.fft([1, 2]).real", "[ 3. -1.]"),
        ("result = np.random.RandomState(0).randint(100)", "44"),
        ("import statistics; result = statistics.median([1, 5, 9])", "5"),
        ("result = 'é'.encode('cp437')", r"b'\x82'"),
        (
            "import pkgutil; result = b'Masked' in pkgutil.get_data('numpy', 'ma/README.rst')",
            "True",
        ),
    ],
)
def test_what_was_trimmed_loads_on_demand(live, source, expected):
    assert run(live[0], source) == expected


@pytest.mark.parametrize("module", ["xml.dom.minidom", "numpy.polynomial"])
def test_a_failed_fetch_on_demand_is_explained_and_can_be_repeated(live, module):
    page, server = live
    run(page, "")
    server.hook = lambda request: reply(request, b"<html>Log in</html>", cache="max-age=600")
    error = run(page, f"import {module}")
    server.hook = None
    assert "is not loaded yet. Python could not load modules-" in error.splitlines()[-1]
    assert run(page, f"import {module}; result = {module}.__name__") == module


def test_calls_run_in_order_and_output_reaches_its_own_call(live):
    heard = live[0].evaluate("""async () => {
      const heard = [];
      const listen = (n) => (text, stream) => heard.push([n, stream, text]);
      await Promise.all([
        run("import sys; print('γ'); print('b', file=sys.stderr); sys.exit()", listen(1)),
        run("print('no newline', end='')", listen(2)),
      ]);
      return heard;
    }""")
    assert heard == [[1, "stdout", "γ\n"], [1, "stderr", "b\n"], [2, "stdout", "no newline"]]


def test_output_streams_from_an_endless_loop_until_stop(live):
    page, _ = live
    endless = "run('print(1)\\nwhile True: pass', () => python.stop())"
    assert page.evaluate(endless) == "Python was stopped."
    assert page.evaluate("python.state") == "idle"


def test_a_crash_rejects_every_call_and_the_next_call_restarts(live):
    page, _ = live
    errors = page.evaluate("Promise.all([run('import os; os._exit(1)'), run('result = 1')])")
    assert [error.partition(":")[0] for error in errors] == ["Python crashed"] * 2
    assert run(page, "result = 2") == "2"


def test_each_bad_file_is_named_and_a_retry_answers_the_waiting_call(page, host, bare):
    faults = [
        lambda request: not request.send_error(404),
        lambda request: reply(request, request.content()[:-9], "text/javascript"),
        lambda request: reply(request, b"<html>Log in</html>", "text/html", "max-age=600"),
    ]
    page.goto(host.url)
    for name, fault in product([bare[1][role] for role in ROLES], faults):
        host.hook = lambda request, name=name, fault=fault: name in request.path and fault(request)
        page.evaluate("void (window.waiting ??= run('result = 7'))")
        assert start(page).startswith(f"Python could not load {name}: ")
        page.evaluate("caches.keys().then((all) => Promise.all(all.map((n) => caches.delete(n))))")
    host.hook = None
    assert start(page) == "ready"
    assert page.evaluate("waiting") == "7"


def test_a_stalled_file_is_named_and_a_retry_works(page, host, bare):
    """Each retry stores its files, so that only the stalled one is awaited when the clock jumps."""

    def stall(name, part):
        asked, release = threading.Event(), threading.Event()

        def hook(request):
            if name not in request.path or release.is_set():
                return False
            if part:
                reply(request, request.content()[:part])
            asked.set()
            return release.wait(90)

        host.hook = hook
        page.evaluate(RESTART_WITHOUT, name)
        assert asked.wait(60)
        return release

    page.clock.install()
    page.add_init_script(HEAR_WORKER)
    page.goto(host.url)
    for role, part in (dict.fromkeys(ROLES, 0) | {"wasm": 100_000, "imports": 1000}).items():
        name = bare[1][role]
        release = stall(name, part)
        if role != "worker":
            page.evaluate("heard")
        page.clock.fast_forward(15_000)
        assert page.evaluate("settled()") == f"Python could not load {name}: the download stalled."
        release.set()
        assert start(page) == "ready"


def test_two_pythons_that_start_together_share_one_download(page, host, bare):
    host.hook = lambda request: request.path.endswith(".bin") and reply(request, request.content())
    page.goto(host.url)
    both = "Promise.all([python, another].map((one) => one.call('book:edition', '')))"
    assert page.evaluate(both) == ["first", "first"]
    assert sorted(fetched(host)) == sorted(set(bare[1].values()) - {"worker.js"})


def test_one_python_still_starts_if_the_other_stops_in_the_middle_of_their_download(page, host):
    page.goto(host.url)
    stopping = """() => {
      python.addEventListener("change", () => python.progress > 0 && python.stop());
      python.start();
      return another.call("book:edition", "");
    }"""
    assert page.evaluate(stopping) == "first"
    assert page.evaluate("python.state") == "idle"


def test_an_old_page_is_told_to_reload_and_one_that_is_offline_is_told_so(page, host, bare):
    host.hook = refuse(bare[1]["book"])
    page.goto(host.url)
    assert start(page).endswith("If the book has been updated, reload this page.")
    page.context.set_offline(True)
    assert start(page).endswith("the connection failed.")


def test_a_second_visit_fetches_only_what_a_new_deployment_changed(page, bare, tmp_path):
    folder = shutil.copytree(bare[0], tmp_path / "site")
    edition = "python.call('book:edition', '')"
    stored = """async (name) => (await (await caches.open(name)).keys()).map(
      (request) => request.url.split("/").pop()).sort()"""
    with serve(folder) as server:

        def uncacheable_text(request):
            return request.path.endswith(".bin") and reply(request, request.content(), "text/plain")

        server.hook = uncacheable_text
        page.goto(server.url)
        page.evaluate("caches.open('textbook /other/').then((c) => c.put('/x', new Response()))")
        assert page.evaluate(edition) == "first"

        names = deploy(folder, BOOK.replace(b"first", b"later"))
        server.log.clear()
        page.goto(server.url + "index.html")
        assert page.evaluate(edition) == "later"
        assert fetched(server) == [names["book"]]
        ours = f"textbook {server.url}assets/textbook/python/"
        assert page.evaluate(stored, ours) == sorted(names.values())
        assert page.evaluate(stored, "textbook /other/") == ["x"]


def test_a_host_may_gzip_everything_but_a_script_sent_as_text_is_named(page, host):
    def compressed(request, script_type):
        if not request.path.partition("?")[0].endswith((".bin", "worker.js")):
            return False
        request.send_response(200)
        request.send_header("Content-Type", script_type)
        request.send_header("Content-Encoding", "gzip")
        request.end_headers()
        return request.wfile.write(gzip.compress(request.content(), 1))

    page.goto(host.url)
    host.hook = lambda request: compressed(request, "text/plain")
    assert "worker.js: the server sends it as text/plain" in start(page)
    host.hook = lambda request: compressed(request, "text/javascript")
    assert start(page) == "ready"
    assert max(page.evaluate("progress")) == 1


def test_python_starts_where_storage_is_blocked(page, host):
    page.add_init_script("""window.realCaches = caches;
      Object.defineProperty(self, 'caches', {get() { throw new Error('blocked') }})""")
    page.goto(host.url)
    assert run(page, "result = np.ones(2).sum()") == "2.0"
    assert page.evaluate("realCaches.keys()") == []


def test_a_file_of_the_right_length_with_one_wrong_byte_is_named_and_not_kept(page, host, bare):
    def flipped(request):
        body = bytearray(request.content())
        body[len(body) // 2] ^= 1
        return reply(request, body)

    name = bare[1]["imports"]
    host.hook = lambda request: name in request.path and flipped(request)
    page.goto(host.url)
    assert start(page) == f"Python could not load {name}: it arrived incomplete or damaged."
    host.hook = None
    assert start(page) == "ready"
    host.log.clear()
    page.reload()
    assert start(page) == "ready"
    assert fetched(host) == []


def test_python_starts_under_the_documented_security_policy(page, host):
    policy = "default-src 'self'; script-src 'self' 'unsafe-inline' blob: 'wasm-unsafe-eval'"

    def with_policy(request):
        end_headers = request.end_headers
        request.end_headers = lambda: (
            request.send_header("Content-Security-Policy", policy),
            end_headers(),
        )

    host.hook = with_policy
    page.goto(host.url)
    assert run(page, "result = np.ones(2).sum()") == "2.0"


def test_without_webassembly_the_error_says_so(page, host):
    page.add_init_script("delete window.WebAssembly")
    page.goto(host.url)
    assert "needs WebAssembly" in start(page)
