import pytest

from tests.stress.kernel import notebook
from tests.support import TINY


@pytest.fixture(scope="package")
def kernel():
    with notebook() as started:
        started.run(f"import coastguard as cg; TINY = {TINY!r}")
        yield started
