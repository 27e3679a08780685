(import :std/test :std/misc/pqueue :std/error)
(export pqueue-test)

(def (drain q) (if (pqueue-empty? q) '() (let (item (pqueue-pop! q)) (cons item (drain q)))))

(def pqueue-test
  (test-suite "priority queues"
    (test-case "pops in order"
      (def q (make-pqueue identity < 0))
      (for-each (lambda (i) (pqueue-push! q (modulo (* i 37) 101))) (iota 101))
      (check [(pqueue-size q) (pqueue-peek q) (length (pqueue-contents q))] => '(101 0 101))
      (check (drain q) => (iota 101))
      (check (pqueue-pop! q 'none) => 'none)
      (check-exception (pqueue-peek q) context-error?))
    (test-case "a failed comparison changes nothing"
      (def q (make-pqueue car >))
      (for-each (cut pqueue-push! q <>) '((1) (3) (2)))
      (check-exception (pqueue-push! q '(x)) type-exception?)
      (check (drain q) => '((3) (2) (1))))))
