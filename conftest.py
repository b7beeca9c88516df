"""How the tests are shared out among the processor's cores."""

import psutil
import pytest

MOST_WORKERS = 6  # with more, all would wait for the browser's tests, and use more memory
SHARE_A_SERVER = ("tests/browser", "tests/stress")  # JupyterLab, and a kernel
collect_ignore = ["coastguard/teach/site/loading.py"]  # only a browser's Python can import it


def pytest_xdist_auto_num_workers(config):
    """Workers take seconds to start, so a run that names its files has none unless `-n` asks."""
    if config.args_source is pytest.Config.ArgsSource.ARGS:
        return 0
    return min(psutil.cpu_count() or 1, MOST_WORKERS)


@pytest.hookimpl(tryfirst=True)  # before xdist reads the marks
def pytest_collection_modifyitems(items):
    """A group runs in order in one worker, as the cells of a notebook must."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        group = next((folder for folder in SHARE_A_SERVER if file.startswith(folder)), file)
        item.add_marker(pytest.mark.xdist_group(group))
