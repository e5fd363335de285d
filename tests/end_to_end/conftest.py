import pytest

from driver import Qbench


@pytest.fixture
def qbench(tmp_path):
    """Runs the real program in a folder of its own, and checks that it leaves no process."""
    driver = Qbench(tmp_path)
    yield driver
    assert driver.survivors(within=3) == []
