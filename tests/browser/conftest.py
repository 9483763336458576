"""These tests work the page in real browsers. `make test-browser` runs them."""

import os

import phone as phones
import pytest
from serving import Server


@pytest.fixture(scope="session")
def server():
    running = Server()
    yield running
    running.stop()


@pytest.fixture(scope="session", params=phones.PROGRAMS)
def driver(request, tmp_path_factory):
    if not phones.is_installed(request.param):
        missing = f"Install {' and '.join(phones.PROGRAMS[request.param])}, as .ci/run does."
        assert not os.environ.get("TRICKLAB_NEEDS_BROWSER"), missing
        pytest.skip(missing)
    with getattr(phones, request.param)(tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture
def phone(driver, server):
    held = phones.Phone(driver, server)
    held.forget()
    server.replies.clear()
    yield held
    assert held.faults() == []


@pytest.fixture(params=["finger", "keyboard"])
def either_way(phone, request):
    phone.by_keyboard = request.param == "keyboard"
