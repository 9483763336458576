import pytest

from tricklab import analysis, sims


@pytest.fixture
def read_as(tmp_path):
    """The sheet as plain data. In text, ` | ` begins a row."""

    def read(rules, contents, **given):
        path = tmp_path / "sheet"
        path.write_bytes(contents if isinstance(contents, bytes) else contents.replace(" | ", "\n").encode())
        return analysis.read_sheet(rules, path, **{"model": "heuristic", "hands": 10, "threads": 1} | given).to_dict()

    return read


@pytest.fixture
def oh_hell(read_as):
    return lambda contents, **given: read_as(sims.OhHell(hook=False), contents, **given)


@pytest.fixture
def rook(read_as):
    return lambda contents, **given: read_as(sims.Rook("full-deck-180"), contents, **given)
