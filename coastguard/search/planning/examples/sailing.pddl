; Open water is safe. A reef can be crossed too, at the price of a hole in the boat.
(define (domain sailing)
  (:requirements :strips :typing :negative-preconditions)
  (:types place)
  (:predicates (at ?p - place) (water ?from ?to - place) (reef ?from ?to - place) (holed))

  (:action sail
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (water ?from ?to))
    :effect (and (at ?to) (not (at ?from))))

  (:action cross-reef
    :parameters (?from ?to - place)
    :precondition (and (at ?from) (reef ?from ?to))
    :effect (and (at ?to) (not (at ?from)) (holed))))
