(import :std/test :std/struct/queue :std/misc/queue :std/error :std/iter)
(export queue-test)

(def (queue-of . items)
  (let (q (make-Queue))
    (for-each (cut enqueue! q <>) items)
    q))

(def queue-test
  (test-suite "queues"
    (test-case "keeps the order"
      (def q (make-Queue))
      (enqueue-front! q 2)
      (enqueue! q 3)
      (enqueue-front! q 1)
      (check [(queue->list q) (Queue-length q) (queue-peek q)] => '((1 2 3) 3 1))
      (check [(dequeue! q) (dequeue! q) (dequeue! q) (queue-empty? q)] => '(1 2 3 #t))
      (enqueue! q #f)
      (check [(non-empty-queue? q) (dequeue! q 'none)] => '(#t #f)))
    (test-case "an empty queue gives the default, or raises"
      (check [(dequeue! (queue-of) #f) (queue-peek (queue-of) 'none)] => '(#f none))
      (check-exception (dequeue! (queue-of)) context-error?)
      (check-exception (queue-peek (queue-of)) context-error?)
      (check-exception (enqueue! '() 1) contract-violation-error?))
    (test-case "loops"
      (def q (queue-of 1 2))
      (check (for/collect (x (in-queue q)) x) => '(1 2))
      (check (for/collect (x q) (when (= x 1) (enqueue! q 3)) x) => '(1 2 3))
      (check (Iterator-next! (in-queue q)) => #!eof))
    (test-case "the names of 0.18"
      (check [(Queue? (make-queue)) (queue? (queue-of)) (queue-length (queue-of 1))]
             => '(#t #t 1)))))
