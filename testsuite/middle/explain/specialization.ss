;; RUN: jird check --notes %s
(import :std/types)
(export both)
(def (kind x) 'other)
(define-specialization (kind (x string)) 'text)
(def (both x)
  (cons (kind x)
        (kind "a")))
;; CHECK-NOT: .ss:7:
;; CHECK: .ss:8:9: note: this call uses the specialization on line 5
