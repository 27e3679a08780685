(import :std/test :std/misc/deque :std/error)
(export deque-test)

(def deque-test
  (test-suite "deques"
    (test-case "grows and shrinks around its ring"
      (def d (make-deque))
      (for-each (lambda (i) (push-front! d (- -1 i)) (push-back! d i)) (iota 300))
      (check (deque->list d) => (iota 600 -300))
      (for-each (lambda (i) (pop-front! d) (pop-back! d)) (iota 298))
      (check [(peek-front d) (peek-back d) (deque-length d)] => '(-2 1 4))
      (check [(pop-back! d) (pop-front! d) (deque->list d)] => '(1 -2 (-1 0))))
    (test-case "an empty one gives the default, or raises"
      (def d (make-deque))
      (check [(deque-empty? d) (pop-front! d 1) (peek-back d #f)] => '(#t 1 #f))
      (check-exception (pop-back! d) context-error?)
      (check-exception (peek-front d) context-error?))))
