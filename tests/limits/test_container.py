from math import inf

import pytest

from coastguard import gen_grid
from coastguard.limits import container
from coastguard.search import breadth_first
from coastguard.worlds.rescue import Rescue

MB = 10**6
VERSION_2 = {
    "own": "0::/pod/lab\n",
    "pod/lab/memory.max": "max\n",
    "pod/lab/memory.current": 100 * MB,
    "pod/lab/cpu.max": "max 100000\n",
    "pod/memory.max": 500 * MB,
    "pod/memory.current": 490 * MB,
    "pod/memory.stat": f"anon 5\ninactive_file {20 * MB}\nactive_file {10 * MB}\n",
    "pod/cpu.max": "150000 100000\n",
}
# Docker shows a container its own group at the top, and not at the path that it names.
VERSION_1 = {
    "own": "5:pids:/docker/1\n4:memory:/docker/1\n2:cpu,cpuacct:/docker/1\n0::/\n",
    "memory/memory.limit_in_bytes": 500 * MB,
    "memory/memory.usage_in_bytes": 490 * MB,
    "memory/memory.stat": f"active_file 1\ntotal_inactive_file {30 * MB}\ntotal_active_file 0\n",
    "cpu,cpuacct/cpu.cfs_quota_us": 150_000,
    "cpu,cpuacct/cpu.cfs_period_us": 100_000,
}


@pytest.fixture
def inside(tmp_path, monkeypatch):
    def inside(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(str(text))

    monkeypatch.setattr(container, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(container, "ALL_GROUPS", tmp_path)
    return inside


@pytest.mark.parametrize("files", [VERSION_1, VERSION_2])
def test_a_nearly_full_container_stops_a_search(inside, files):
    inside(files)
    assert container.memory() == (40, 500) and container.cores() == 1.5
    result = breadth_first(Rescue(gen_grid(1, rows=15, columns=15, ships=8)), progress=False)
    assert result.outcome == "limit" and "container (500 MB in all)" in result.message


@pytest.mark.parametrize(
    "files", [{}, {"own": "1:cpu:/", "cpu/cpu.cfs_quota_us": -1, "cpu/cpu.cfs_period_us": 100}]
)
def test_without_a_container_there_is_no_limit(inside, files):
    inside(files)
    assert container.memory() == (inf, inf) and container.cores() == inf
