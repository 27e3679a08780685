(import :std/test :std/misc/walist :std/error)
(export walist-test)

(def walist-test
  (test-suite "wrapped association lists of 0.18"
    (test-case "pure"
      (def w {put (walist '()) "k" 1})
      (check [{get w "k"} {key? w "z"} (walist->alist {remove w "k"})] => '(1 #f ()))
      (check {acons (walistq '()) 'a 1} => (walistq '((a . 1))))
      (check-exception {get w "z"} unbound-key-error?))
    (test-case "mutable"
      (def w (walistv! '()))
      {put! w 1 'a}
      {acons! w 2 'b}
      (walistv!-put! w 1 'c)
      {remove! w 2}
      (check (walist-alist w) => '((1 . c))))))
