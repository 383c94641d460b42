import pytest


@pytest.fixture
def peer():
    from tests.ros.peer import Peer

    yield (peer := Peer())
    peer.close()
