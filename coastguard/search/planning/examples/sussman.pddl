; Sussman's anomaly: whichever goal is finished first must be undone to finish the other.
(define (problem sussman)
  (:domain blocks)
  (:objects a b c - block)
  (:init (on c a) (on-table a) (on-table b) (clear c) (clear b) (hand-empty))
  (:goal (and (on a b) (on b c))))
