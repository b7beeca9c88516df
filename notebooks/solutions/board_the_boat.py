"""Whatever an effect doesn't mention stays as it was, so the person must be taken off the place."""

answer = """(:action board
  :parameters (?who - person ?p - place)
  :precondition (and (at ?who ?p) (boat-at ?p) (not (full)))
  :effect (and (aboard ?who) (full) (not (at ?who ?p))))"""
