(import :std/test :std/misc/shuffle)
(export shuffle-test)

(def shuffle-test
  (test-suite "shuffling"
    (test-case "reaches every order"
      (def seen (hash))
      (for-each (lambda (i) (hash-put! seen (shuffle '(1 2 3)) #t)) (iota 200))
      (check (hash-length seen) => 6))
    (test-case "takes a source, and copies"
      (def v (list->vector (iota 20)))
      (check (vector-shuffle v (make-random-source)) => (vector-shuffle v (make-random-source)))
      (check [(vector->list v) (shuffle '())] => [(iota 20) '()]))))
