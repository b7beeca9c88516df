"""One game of Capture the Flag in a process of its own, which an agent can hang or crash.

The watchdog can't break into a sleep or a long call of C code, but `faulthandler` can end the
process. So the game logs whose turn it is, and if it dies, the last turn shows who forfeits.
"""

import faulthandler
import io
import json
import linecache
import marshal
import os
import pickle
import subprocess
import sys
from types import CodeType
from typing import Any

import cloudpickle

from ..worlds.capture import Layout, generate
from ..worlds.capture.matches import COLOURS, referee

GRACE = 1.0  # seconds for the watchdog to try first
TURN, RESULT = "\nturn ", "\nresult "
COMMAND = [sys.executable, "-c", f"from {__name__} import main; main()"]


class _Pickler(cloudpickle.Pickler):
    """cloudpickle forgets which cell a function came from, and a traceback needs to know."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.sources: set[str] = set()

    def reducer_override(self, thing: Any) -> Any:
        if not isinstance(thing, CodeType):
            return super().reducer_override(thing)
        self.sources.add(thing.co_filename)
        return marshal.loads, (marshal.dumps(thing),)


def pack(team: Any) -> bytes:
    """A team, with the text of the cells that define it."""
    pickler = _Pickler(code := io.BytesIO())
    pickler.dump(team)
    return pickle.dumps((code.getvalue(), {n: linecache.getlines(n) for n in pickler.sources}))


def _unpack(packed: bytes) -> Any:
    code, cells = pickle.loads(packed)
    linecache.cache.update({name: (0, None, lines, name) for name, lines in cells.items()})
    return pickle.loads(code)


def play(
    layout: Layout | None, red: bytes, blue: bytes, seed: int, move_time: float
) -> dict[str, Any]:
    """The game's row. If its process died, `dump` says where. No layout means `generate(seed)`."""
    job = pickle.dumps((layout, red, blue, seed, move_time))
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    child = subprocess.run(COMMAND, input=job, capture_output=True, env=environment)
    log = child.stdout.decode(errors="replace")
    if RESULT in log:
        return json.loads(log.partition(RESULT)[2].splitlines()[0])
    if TURN not in log:
        error = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return {"outcome": "error", "note": f"The game could not start. {error}"}
    turn, _, dump = log.rpartition(TURN)[2].partition("\n")
    agent, allowed = turn.split()
    stuck = dump.startswith("Timeout")
    why = f"took over {allowed} s" if stuck else "ended its process, or ran out of memory"
    team = int(agent) % 2
    row = {"outcome": "forfeit", "score": 1 if team else -1, "forfeit": COLOURS[team]}
    return {**row, "note": f"agent {agent} {why}", "dump": dump}


def main() -> None:
    layout, red, blue, seed, move_time = pickle.load(sys.stdin.buffer)
    teams, log, nowhere = (_unpack(red), _unpack(blue)), os.dup(1), os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):  # what the agents print must not mix with the log, or fill the memory
        os.dup2(nowhere, stream)
    faulthandler.enable(log)

    def on_turn(agent: int, allowed: float) -> None:
        os.write(log, f"{TURN}{agent} {allowed:g}\n".encode())
        faulthandler.dump_traceback_later(min(allowed + GRACE, 1e6), file=log, exit=True)

    row: dict[str, Any]
    try:
        match = referee(layout or generate(seed), *teams, seed, move_time, False, on_turn)
        row = {"outcome": "played", "score": match.score, "moves": len(match.moves)}
        if match.forfeit:
            row |= {"outcome": "forfeit", "forfeit": match.forfeit.team}
            row["note"] = match.forfeit.reason.rstrip()
    except Exception as error:
        row = {"outcome": "error", "note": f"{type(error).__name__}: {error}"}
    faulthandler.cancel_dump_traceback_later()
    with open(log, "wb") as file:
        file.write(f"{RESULT}{json.dumps(row)}\n".encode())
    os._exit(0)  # without waiting for any thread that an agent has left running
