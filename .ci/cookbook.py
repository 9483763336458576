"""Follow the manual as a reader would, and check what it shows: `python .ci/cookbook.py [PAGE.md …]`.

Each page gets a folder of its own, with `samples` in it. `manual.py` finds the examples, and says how each is run.
"""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import manual
from manual import Example

NOTEBOOK = "example.ipynb"
SECONDS_A_COMMAND = 900
SECONDS_TO_LISTEN = 120
SECONDS_TO_STOP = 30
WEB_PORT = 8000
SCHEDULER_PORT = 8786
BAD_INPUT = 2

os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
os.environ["no_proxy"] = "127.0.0.1"
os.environ.pop("COLUMNS", None)


class StaleError(Exception):
    """An example that does not do what its page says."""


class Reader:
    """One page's folder, and the servers that its commands have started."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._ports: dict[int, int] = {}  # the page's, and the free one that stands for it
        shutil.copytree(manual.ROOT / "samples", self._folder / "samples")

    def follow(self, example: Example) -> str:
        """What the example printed."""
        printed = getattr(self, f"_{example.kind}")(example) or ""
        if example.shown and not manual.is_extract(example.shown, printed):
            raise StaleError(f"It prints:\n{printed}")
        return printed

    def _file(self, example: Example) -> None:
        path = self._folder / example.name
        if not example.name.startswith("samples/"):
            path.write_text(example.text, encoding="utf-8")
        elif not path.exists() or not manual.is_extract(example.text, path.read_text(encoding="utf-8")):
            raise StaleError(f"That is not in {example.name}.")

    def _json(self, example: Example) -> None:
        try:
            json.loads(example.text)
        except ValueError as error:
            raise StaleError(error) from None

    def _toml(self, example: Example) -> None:
        (self._folder / "shown.toml").write_text(example.text, encoding="utf-8")
        game = "rook" if 'game = "rook"' in example.text else "oh-hell"
        is_player = "[parameters]" in example.text or "[[people]]" in example.text
        self._succeed(
            f"tricklab players {game} shown.toml" if is_player else f"tricklab rules {game} --rules shown.toml"
        )

    def _python(self, example: Example) -> str:
        (self._folder / "shown.py").write_text(example.text, encoding="utf-8")
        return self._succeed("python shown.py")

    def _command(self, example: Example) -> str | None:
        if not manual.runs_here(example):
            return None
        command = re.sub(r"(?<=127\.0\.0\.1:)\d+", self._own_port, manual.stand_in(example))
        if command.startswith("tricklab serve"):
            return self._listen(command, WEB_PORT)
        if command.startswith("dask scheduler"):
            return self._listen(f"{command} --dashboard-address 127.0.0.1:0", SCHEDULER_PORT)
        if command.startswith("dask worker"):
            return self._start(f"{command} --host 127.0.0.1 --no-dashboard")
        if command.startswith("python benchmarks/"):
            return self._succeed(f"cd {shlex.quote(str(manual.ROOT))} && {command}")
        if command.startswith("curl"):
            return self._succeed(command.replace("curl", "curl --fail --silent --show-error", 1))
        if (example.shown or "").startswith("Error:"):
            refusal = self._run(command)
            return refusal.stderr if refusal.returncode == BAD_INPUT else refusal.stdout
        if "--device cuda" in command and "needs an NVIDIA GPU" in self._run(command).stderr:
            return self._succeed(command.replace("--device cuda", "--device cpu"))
        return self._succeed(command)

    def _own_port(self, written: re.Match[str]) -> str:
        if int(written[0]) not in self._ports:
            raise StaleError(f"The page has started nothing on port {written[0]}.")
        return str(self._ports[int(written[0])])

    def _run(self, command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS_A_COMMAND,
            check=False,
        )

    def _succeed(self, command: str) -> str:
        done = self._run(command)
        if done.returncode:
            raise StaleError(f"It ends with status {done.returncode}:\n{done.stderr}")
        return done.stdout

    def _start(self, command: str) -> None:
        """Leave it running until the page is done."""
        process = subprocess.Popen(
            shlex.split(command), cwd=self._folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        self._stack.callback(_stop, process)

    def _listen(self, command: str, usual_port: int) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self._ports[usual_port] = port
        self._start(f"{command} --port {port}")
        deadline = time.monotonic() + SECONDS_TO_LISTEN
        while time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return
            time.sleep(0.2)
        raise StaleError("It does not listen.")


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(SECONDS_TO_STOP)
    process.kill()
    process.wait()


def faults_of_page(name: str) -> list[str]:
    page = manual.PAGES[name]
    faults = []
    printed: dict[str, str] = {}  # by section
    with ExitStack() as stack:
        reader = Reader(stack)
        for example in manual.examples(page):
            try:
                printed[example.section] = f"{printed.get(example.section, '')} {reader.follow(example)}"
            except (StaleError, manual.ManualError, subprocess.TimeoutExpired) as fault:
                faults.append(f"{example.section}: {example.text}\n{fault}")
    for section, quoted in manual.quoted_figures(name, page).items():
        real = manual.figures(printed.get(section, ""))
        faults += [f"{section}: no example there prints {figure}" for figure in quoted if figure not in real]
    return faults


def faults_of_notebook() -> list[str]:
    import nbformat
    from nbclient import NotebookClient

    notebook = nbformat.read(manual.ROOT / "docs" / NOTEBOOK, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, timeout=SECONDS_A_COMMAND, resources={"metadata": {"path": folder}})
        client.execute(env={**os.environ, "IPYTHONDIR": folder})
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    tables = sum("<table" in each.get("text/html", "") for each in shown)
    pictures = sum("image/png" in each for each in shown)
    return [] if tables >= 3 and pictures == 2 else [f"It shows {tables} tables and {pictures} pictures."]


def is_true(name: str) -> bool:
    start = time.monotonic()
    faults = faults_of_notebook() if name == NOTEBOOK else faults_of_page(name)
    verdict = f"{name}: {'FAILED' if faults else 'passed'} in {time.monotonic() - start:.0f} s"
    print("\n\n".join([verdict, *faults]), flush=True)
    return not faults


if __name__ == "__main__":
    names = [Path(each).name for each in sys.argv[1:]] or [*manual.PAGES, NOTEBOOK]
    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(is_true, names))
    print(f"{sum(verdicts)} of {len(names)} pages do what they show.")
    sys.exit(not all(verdicts))
