;; RUN: JIRD_VERIFY_IR=1 jird run --interpret %s
;; RUN: JIRD_VERIFY_IR=1 jird run %s
(def (make-thunk)
  (def (twice (n : :fixnum)) (* n 2))
  (lambda () (twice 21)))
(displayln ((make-thunk)))
;; CHECK: 42
