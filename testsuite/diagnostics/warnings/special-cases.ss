;; RUN: jird check %s
;; STATUS: 1
;; Results and warnings computed from shapes and constants.
(import :std/types)
(export #t)

(def (listed) (compiler-typecase (list 1 "a") ((list fixnum string) 'ok)))
(def (reversed) (compiler-typecase (reverse (list 1 "a")) ((list string fixnum) 'ok)))
(def (appended) (compiler-typecase (append (list 1) (list #\a)) ((list fixnum char) 'ok)))
(def (improper) (compiler-typecase (append (list 1) 'end) ((pair fixnum symbol) 'ok)))
(def (picked) (compiler-typecase (list-ref (list 1 "a") 1) (string 'ok)))
(def (dropped) (compiler-typecase (list-tail (list 1 "a") 2) (null 'ok)))
(def (slot) (compiler-typecase (vector-ref (vector 1 'b) 1) (symbol 'ok)))
(def (filled) (compiler-typecase (make-vector 2 0.5) ((vector flonum flonum) 'ok)))
(def (polymorphic) (compiler-typecase (cdr (cons 1 #\a)) (char 'ok)))

(def (flonum-sum x) (and (flonum? x) (compiler-typecase (+ x 1.5) (flonum 'ok))))
(def (integer-sum s) (compiler-typecase (+ (string-length s) 1) (integer 'ok)))
(def (times-zero s) (compiler-typecase (* (string-length s) 1.5) (flonum 'ok)))

(def (last-slot a b) (vector-ref (vector a b) 1))
(def (past-vector a b) (vector-ref (vector a b) 2))
(def (store-past x) (vector-set! (make-vector 4 0) 4 x))
(def (negative-index v) (vector-ref v -1))
(def (past-list a b) (list-ref (list a b) 2))
(def (past-string) (string-ref "abc" 3))
(def (exact-zero n) (quotient n 0))
(def (inexact-zero n) (/ n 0.0))

(def (applied) (apply string-length (list 5)))
(def (applied-to-atom) (apply + 1 2))
(def (mapped a) (map (lambda (x y) x) (list a)))
(def (mapped-maybe-empty l) (map (lambda (x y) x) l))
(def (consumed) (call-with-values (lambda () (values 1 2)) (lambda (x) x)))
(def (partly-walked) (list-tail (cons 1 (cons 2 3)) 2))
;; CHECK-NOT: .ss:
;; CHECK: .ss:19:21: error: no clause of this `compiler-typecase` covers the type (or fixnum flonum)
;; CHECK-NOT: .ss:
;; CHECK: .ss:22:24: warning: `vector-ref` needs a fixnum from 0 to 1 as its index, but gets the num
;; CHECK-NOT: .ss:
;; CHECK: .ss:23:21: warning: `vector-set!` needs a fixnum from 0 to 3 as its index, but gets the
;; CHECK-NOT: .ss:
;; CHECK: .ss:24:25: warning: `vector-ref` needs a fixnum from 0 to 281474976710654 as its index, bu
;; CHECK-NOT: .ss:
;; CHECK: .ss:25:22: warning: `list-ref` needs a list of at least 3 elements, but gets one of 2
;; CHECK-NOT: .ss:
;; CHECK: .ss:26:20: warning: `string-ref` needs a fixnum from 0 to 2 as its index, but gets the num
;; CHECK-NOT: .ss:
;; CHECK: .ss:27:21: warning: `quotient` divides by an exact zero
;; CHECK-NOT: .ss:
;; CHECK: .ss:30:16: warning: `apply` calls a procedure that needs a string, but gets a fixnum
;; CHECK-NOT: .ss:
;; CHECK: .ss:31:24: warning: `apply` needs a proper list as argument 3, but gets the number 2
;; CHECK-NOT: .ss:
;; CHECK: .ss:32:17: warning: `map` calls a procedure that takes 2 arguments, but gets 1
;; CHECK-NOT: .ss:
;; CHECK: .ss:34:17: warning: the consumer of `call-with-values` takes 1 value, but gets 2
;; CHECK-NOT: .ss:
