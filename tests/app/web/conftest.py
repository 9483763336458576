import socket
import threading
import time

import pytest
import uvicorn

from tricklab.app.web.server import create_app


@pytest.fixture(scope="session")
def port():
    """Of a real server on loopback."""
    server = uvicorn.Server(uvicorn.Config(create_app("127.0.0.1", 2), log_level="error", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        yield listener.getsockname()[1]
        server.should_exit = True
        thread.join()
