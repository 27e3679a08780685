(import :std/pregexp)
(export main)

(def (main)
  (eval '(import :std/pregexp))
  (displayln (eval '(pregexp-match "b+" "abbc")))
  (displayln (eval '(cond-expand (musl 'musl) (else 'other)))))
