import pytest

from tests.kit import Kit


@pytest.fixture
def kit(tmp_path):
    """An empty root. Whatever a test does in it, the judge must leave no scratch file."""
    kit = Kit(tmp_path)
    yield kit
    for process in kit.started:
        process.terminate()
        process.communicate(timeout=30)
    assert list(kit.scratch.iterdir()) == []
