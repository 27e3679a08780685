(import :std/test :std/misc/func)
(export func-test)

(def func-test
  (test-suite "combinators"
    (test-case "composing"
      (check (map (cut <> 3)
                  [(compose1 - 1+) (rcompose1 - 1+) (@compose1 - 1+ 1+) (@rcompose1 - 1+)])
             => '(-4 -2 -5 -2))
      (check [((rcompose floor/ list) 7 2) ((@compose/values list floor/) 7 2)] => '((3 1) (3 1)))
      (check [(repeat 'a 2) (repeat + 1 2 3) ((always 1) 'ignored)] => '((a a) (5) 1)))
    (test-case "predicates"
      (check [(every-of [odd? 1.0] 1 test: =) (any-of [string? 2] 1)] => '(#t #f))
      (check (filter (pred-any-of [string? k:]) '(1 "a" k:)) => '("a" k:))
      (check (filter (pred-limit odd? 1) '(2 1 3)) => '(1))
      (check (map (pred-sequence '(a b)) '(a a b b)) => '(#f #f #t #f))
      (check (map (pred-sequence '(a a b)) '(a a a b)) => '(#f #f #f #t))
      (check (map (pred-sequence '(a a)) '(a a a a)) => '(#f #t #f #t))
      (check [(map (pred-and odd?) '(1 2 3)) (map (pred-or even?) '(1 2 3))]
             => '((#t #f #f) (#f #t #t))))))
