; The defender's picture of the game, in which an opponent waits to be eaten.
; Declare (is-home ?c - cell) or (is-scared), and each problem will list those too.
(define (domain defender)
  (:requirements :strips :typing :negative-preconditions)
  (:types cell)
  (:predicates (at-agent ?c - cell)
               (at-opponent ?c - cell)
               (has-capsule ?c - cell)
               (connected ?from ?to - cell))

  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (at-agent ?from) (connected ?from ?to))
    :effect (and (at-agent ?to) (not (at-agent ?from))))

  (:action eat-opponent
    :parameters (?c - cell)
    :precondition (and (at-agent ?c) (at-opponent ?c))
    :effect (not (at-opponent ?c))))
