;; RUN: jird check %s
;; STATUS: 1
(def (f x)
  (match x
    ((a b) a)
;; CHECK: :5:7: error: `a` is not a class, a match macro or a kind of pattern
;; CHECK: written in brackets
    ((or [a] b) 1)
;; CHECK: :8:14: error: `b` is not bound by every alternative
    ([... a] 1)
;; CHECK: :10:7: error: `...` must follow a pattern
    ((cons a) 1)
;; CHECK: :12:6: error: expected (cons pattern pattern)
    ([a])
;; CHECK: :14:5: error: expected a clause (pattern body ...)
    ((not a) a)
;; CHECK: :16:14: error: `a` is not defined
    (else 1)
;; CHECK: :18:5: error: the `else` clause must be the last
    (_ (match* (x x) ((a) a)))))
;; CHECK: :20:23: error: expected a list of one pattern for each value
