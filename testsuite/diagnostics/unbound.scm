;; An unbound name suggests a near one, or a library.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define (total-price items) (apply + items))
(total-prise '(1 2))
(display (lenght '()))
(case-lambda ((a) a))
(defin (f x) x)
;; CHECK: unbound.scm:6:2: error: `total-prise` is not defined; did you mean `total-price`?
;; CHECK: unbound.scm:7:2: error: `display` is not defined; it needs (import (scheme write))
;; CHECK: unbound.scm:8:2: error: `case-lambda` is not defined; it needs (import (scheme case-lambda))
;; CHECK-NOT: `a`
;; CHECK: unbound.scm:9:2: error: `defin` is not defined; did you mean `define`?
;; CHECK-NOT: error:
