;; RUN: jird check %s
;; STATUS: 1
(defclass A () constructor: one)
(defclass (B A) () final: #t)
(defclass C () constructor: two)
(defstruct s ())
(defstruct r ())
(defclass (D B) ())
(defclass (E s r) ())
(defclass (F A C) ())
(defclass (G :list) ())
(defclass (H Absent) ())
(defclass (I H) ())
;; CHECK: bad-superclasses.ss:8:14: error: `B` is final, so it cannot be extended
;; CHECK: bad-superclasses.ss:9:12: error: the superclasses of `E` fit in no order
;; CHECK: bad-superclasses.ss:10:16: error: the superclasses have different constructors
;; CHECK: bad-superclasses.ss:11:14: error: `:list` cannot be extended, because
;; CHECK: bad-superclasses.ss:12:14: error: `Absent` is not a type
;; CHECK-NOT: error:
