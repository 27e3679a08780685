(import :std/test :std/misc/dag)
(export dag-test)

(def (walk graph . options)
  (apply walk-dag (cut <> 'a) arrows: (cut agetq <> graph '()) options))

(def dag-test
  (test-suite "walking graphs"
    (test-case "visits each node once"
      (def visits '())
      (def (count-paths node arrows below)
        (set! visits (cons node visits))
        (max 1 (apply + below)))
      (check (walk '((a b c) (b d) (c d)) synthetic-attribute: count-paths) => 2)
      (check visits => '(a c b d)))
    (test-case "reports a cycle"
      (check-exception (walk '((a b) (b a)))
                       (lambda (e) (equal? (error-irritants e) '((a b a))))))))
