"""A real kernel goes on working after a student's code is stopped in the middle of its output."""

import pytest

STOP = """
import logging, threading
from coastguard.limits.guard import Overran, guarded
from tests.limits import endless

log = logging.getLogger("student")
log.handlers = [logging.StreamHandler()]
for _ in range(5):
    try:
        guarded(endless.{work}, 0.05)
    except Overran:
        print("stopped")
        log.warning("stopped")
left = sum(type(each) is threading.Thread and 'run' in each.name for each in threading.enumerate())
"""


@pytest.mark.parametrize("work", ["prints", "logs"])
def test_printing_and_logging_still_work(kernel, work):
    kernel.run(STOP.format(work=work))
    assert kernel.value("left") == 0
