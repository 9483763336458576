"""Run the command line in this process."""

import io
import json
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from tricklab.app.main import main


def run(*arguments, given=b""):
    out, err, stdin = io.StringIO(), io.StringIO(), io.TextIOWrapper(io.BytesIO(given))
    with (
        patch.object(sys, "argv", ["tricklab", *map(str, arguments)]),
        patch.object(sys, "stdin", stdin),
        patch.object(signal, "signal"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        main()
    return SimpleNamespace(code=stop.value.code, out=out.getvalue(), err=err.getvalue())


def data(*arguments):
    result = run(*arguments, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)


def refusal(*arguments):
    result = run(*arguments)
    assert (result.code, result.out) == (2, "")
    return result.err


def bot(*positions, player="heuristic"):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in positions]
    result = run("bot", "--player", player, given=b"\n".join(lines))
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]
