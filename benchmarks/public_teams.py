"""The champion against teams written for the real contest, confined and with the clocks on.

COASTGUARD_CONTEST is a folder that holds engine/, with the contest's code, and teams/NAME/.

python benchmarks/public_teams.py [GAMES [NAME ...]]    10 games each, or GAMES; all teams, or these

The colours alternate. Each pair of games is on the next of the engine's own mazes.
"""

import os
import sys
from dataclasses import replace
from pathlib import Path

from coastguard import contest_teams
from coastguard.worlds.capture import load, match

MAZES = ("default", "alley", "office", "strategic", "medium", "crowded", "distant", "jumbo")

if __name__ == "__main__":
    if "COASTGUARD_CONTEST" not in os.environ:
        sys.exit(__doc__)
    folder = Path(os.environ["COASTGUARD_CONTEST"])
    teams = contest_teams(folder / "teams", folder / "engine", layout="plain")
    for name in sys.argv[2:] or teams:
        team, leads = replace(teams[name], secret=""), []  # so that the seed fixes the sonar
        forfeits = 0
        for seed in range(int(sys.argv[1]) if sys.argv[1:] else 10):
            maze = MAZES[seed // 2 % len(MAZES)]
            layout = load(folder / "engine" / "layouts" / f"{maze}Capture.lay")
            sides = (team, "champion") if seed % 2 else ("champion", team)
            game = match(layout, *sides, seed=seed, progress=False)
            leads.append(-game.score if seed % 2 else game.score)
            forfeits += bool(game.forfeit)
            print(f"  {maze}, seed {seed}: {game}", flush=True)
        wins, ties = sum(lead > 0 for lead in leads), leads.count(0)
        record = f"{wins} wins, {ties} ties, {len(leads) - wins - ties} losses"
        print(f"champion v {name}: {record}; {forfeits} of these by forfeit", flush=True)
