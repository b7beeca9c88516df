"""Make the README's animation."""

from pathlib import Path

import coastguard as cg

player = cg.stepper("6,5;45;0,1;4,4,2,0;1,3,70,3,1,12;", "AS2", by="node")
player.save(Path(__file__).with_name("stepper.gif"), frames=[*range(19), len(player) - 1])
