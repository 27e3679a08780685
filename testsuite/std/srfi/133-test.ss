(import :std/test :std/srfi/133)
(export srfi-133-test)

(def srfi-133-test
  (test-suite "SRFI 133"
    (test-case "searches"
      (check [(vector-index even? #(1 2 4)) (vector-skip-right even? #(1 3 4))] => '(1 1))
      (check [(vector-index-right < #(1 1 9) #(2 2 2)) (vector-skip odd? #(1))] => '(1 #f))
      (check (map (cut vector-binary-search #(2 4 6) <> -) '(2 5 6)) => '(0 #f 2))
      (check (vector-count odd? #(1 2 3)) => 2)
      (check [(vector= eq? #(a) #(a)) (vector= eq? #(a) #(a b))] => '(#t #f)))
    (test-case "builds and changes"
      (def v (vector 1 2 3 4))
      (check (vector-partition even? v) => (values #(2 4 1 3) 2))
      (check (vector-append-subvectors v 0 1 v 2 4) => #(1 3 4))
      (vector-reverse-copy! v 1 #(a b c) 1)
      (check v => #(1 c b 4))
      (vector-unfold! (lambda (i n) (values (* i n) (+ n 1))) v 1 3 10)
      (vector-map! - v)
      (check (reverse-vector->list v) => '(-4 -22 -10 -1))
      (check-exception (vector-reverse-copy v 3 9) true))))
