import pytest

from tests.kit import IS_WINDOWS, Kit


@pytest.fixture
def kit(tmp_path):
    """An empty root. Whatever a test does in it, the judge must leave no scratch file."""
    kit = Kit(tmp_path)
    yield kit
    for process in kit.started:
        process.terminate()
        process.communicate(timeout=30)
    if not (IS_WINDOWS and kit.started):  # There, ending a process gives it no time to tidy up.
        assert list(kit.scratch.iterdir()) == []
