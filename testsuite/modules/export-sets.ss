;; A module passes on what it imported, as it sees those names.
;; RUN: jird run --interpret %s
(import "lib/facade")
(facade-show one two outer (first-of (rest-of '(8 9))))
(facade-show (cond-expand ((not (defined three) (defined twice) (defined inner)) 'tight)))
;; CHECK: (1 own inner 9)
;; CHECK-NEXT: (tight)
