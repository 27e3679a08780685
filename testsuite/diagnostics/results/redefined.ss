;; RUN: jird run --interpret %s
;; A tail call of a name that was defined again gets its Maybe check back.
(import :std/error)
(eval '(def (countdown n) => (Maybe :fixnum) (if (= n 0) n (countdown (- n 1)))))
(def original (eval 'countdown))
(displayln "before: " (original 3))
(eval '(def (countdown n) 'replaced))
(displayln "after: " (with-catch contract-violation-error? (lambda () (original 3))))
;; CHECK: before: 0
;; CHECK-NEXT: after: #t
