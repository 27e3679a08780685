(import :std/test :std/misc/list :std/error)
(export list-test)

(def list-test
  (test-suite "list utilities"
    (test-case "lengths"
      (def ring (circular-list 1))
      (check [(length<? '(1) ring) (length=? '(1) '(2)) (length>=? '() '(1))] => '(#t #t #f))
      (check [(length>n? ring 9) (length=n? '(1 2) 2.0) (length<n? '(1 2) 2.5)] => '(#t #t #t))
      (check-exception (length<n? ring (cdr ring)) contract-violation-error?))
    (test-case "places"
      (def stack (list '()))
      (push! 1 (car stack))
      (check [(pop! (car stack)) (pop! (car stack))] => '(1 #f)))
    (test-case "shapes"
      (check (flatten '((1 (2)) () . 3)) => '(1 2 3))
      (check (flatten1 '(1 ((2)) ())) => '(1 (2)))
      (check [(slice '(a b c) 1 1) (slice-right '(a b c) 1) (butlast '(a))] => '((b) (a b) ()))
      (check [(take-until even? '(1 2)) (snoc 1 '(0))] => '((1) (0 1)))
      (check (rassoc 2 '((a . 1) (b . 2))) => '(b . 2))
      (check [(keyword-when a: 1) (keyword-when a: #f 2) (listify 3)] => '((a: 1) () ()))
      (check (separate-keyword-arguments '(1 a: 2 #!key b: #!rest c: 3) #t)
             => (values '(1 b: c: 3) '(a: 2)))
      (check-exception (first-and-only '(1 2)) contract-violation-error?))
    (test-case "groups"
      (check (split '(1 / / 2 / 3) '/ 2) => '((1) () (2 / 3)))
      (check (group-consecutive '(1 2 0 5) <) => '((1 2) (0 5)))
      (check (group-n-consecutive 2 '(a b c)) => '((a b) (c)))
      (check (group-same '(1 2 3) key: odd?) => '((1 3) (2)))
      (check [(duplicates '("a" b "a")) (duplicates '(1 2 1.0) =)] => '((("a" . 2)) ((1 . 2))))
      (check [(delete-duplicates/hash '(a b a)) (unique '(a b a))] => '((b a) (a b)))
      (check-exception (group-n-consecutive (length '()) '(a)) contract-violation-error?))))
