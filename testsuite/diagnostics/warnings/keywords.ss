;; RUN: jird check %s
;; A procedure with keywords has a result, and demands of its required parameters.
(export #t)
(def (width text pad: (pad 1)) (+ pad (string-length text)))
(defclass Crate (weight))
(defstruct point (x))
(def (argument) (width 5 pad: 2))
(def (result) (car (width "a")))
(def (class) (point-x (Crate weight: 1)))
(def (keyword-first) (width pad: 2 "a"))
;; CHECK: .ss:7:17: warning: `width` needs a string as argument 1, but gets the number 5
;; CHECK: .ss:8:15: warning: `car` needs a pair, but gets a number
;; CHECK: .ss:9:14: warning: `point-x` needs an instance of `point`, but gets an instance of `Crate`
;; CHECK-NOT: .ss:
