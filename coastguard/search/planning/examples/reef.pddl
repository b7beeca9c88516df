; The short way is over the reef, and the tide runs one way: there is no sailing back.
(define (problem reef)
  (:domain sailing)
  (:objects harbour lagoon cape sound wreck - place)
  (:init (at harbour)
         (water harbour lagoon) (reef lagoon wreck)
         (water harbour cape) (water cape sound) (water sound wreck))
  (:goal (and (at wreck) (not (holed)))))
