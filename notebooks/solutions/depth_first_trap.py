"""List the detour first. The direct edge then lies at the bottom of the stack, untried."""

answer = [("S", "A"), ("A", "B"), ("B", "C"), ("C", "G"), ("S", "G")]
