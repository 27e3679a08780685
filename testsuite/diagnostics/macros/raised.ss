;; What a transformer raises is reported at the use, with its own place and the chain of uses.
;; RUN: jird check %s
;; STATUS: 1
(defsyntax (broken stx) (car 5))
(defrule (outer) (list (broken)))
(outer)
;; CHECK: raised.ss:5:24: error: the macro `broken` failed: car: expected a pair, but got 5
;; CHECK: raised.ss:4:25: note: raised here
;; CHECK: raised.ss:6:1: note: in this use of `outer`
(defsyntax (complains stx) (error "no such colour" 'mauve))
(complains)
;; CHECK: raised.ss:11:1: error: the macro `complains` failed: no such colour{{.*}}mauve
(defsyntax early (raise 'too-soon))
(early)
;; CHECK: raised.ss:13:18: error: this expression failed: {{.*}}too-soon
;; CHECK-NOT: error:
