; The attacker's picture of the game. Nothing in it moves but the attacker.
; Declare (near-ghost ?c - cell) or (is-home ?c - cell), and each problem will list those too.
(define (domain attacker)
  (:requirements :strips :typing :negative-preconditions)
  (:types cell)
  (:predicates (at-agent ?c - cell)
               (at-food ?c - cell)
               (has-ghost ?c - cell)
               (has-capsule ?c - cell)
               (is-carrying)
               (connected ?from ?to - cell)
               (is-capsule-eaten))

  (:action move
    :parameters (?from ?to - cell)
    :precondition (and (at-agent ?from) (connected ?from ?to) (not (has-ghost ?to)))
    :effect (and (at-agent ?to) (not (at-agent ?from))))

  (:action move-with-capsule
    :parameters (?from ?to - cell)
    :precondition (and (at-agent ?from) (connected ?from ?to) (is-capsule-eaten))
    :effect (and (at-agent ?to) (not (at-agent ?from))))

  (:action eat-food
    :parameters (?c - cell)
    :precondition (and (at-agent ?c) (at-food ?c))
    :effect (and (is-carrying) (not (at-food ?c))))

  (:action eat-capsule
    :parameters (?c - cell)
    :precondition (and (at-agent ?c) (has-capsule ?c))
    :effect (and (is-capsule-eaten) (not (has-capsule ?c)))))
