(import :std/test :std/srfi/42)
(export srfi-42-test)

(def srfi-42-test
  (test-suite "SRFI 42"
    (test-case "comprehensions"
      (check (list-ec (:range i 3) (:range j i) [i j]) => '((1 0) (2 0) (2 1)))
      (check (sum-ec (:list x '(1 2) '(3)) (if (odd? x)) (:let y (* x 10)) y) => 40)
      (check (string-ec (:char-range c #\a #\c) (not (char=? c #\b)) c) => "ac")
      (check (vector-ec (:string c (index i) "ab") [i c]) => #((0 #\a) (1 #\b)))
      (check [(max-ec (:vector x #(1 5 2)) x) (last-ec 'none (:range i 0) i)] => '(5 none))
      (check-exception (min-ec (:list x '()) x) error?))
    (test-case "stopping early"
      (check (first-ec #f (:integers i) (:range j i) (if (= (* i j) 6)) [i j]) => '(3 2))
      (check [(any?-ec (:integers i) (> i 3)) (every?-ec (:integers i) (< i 3))] => '(#t #f))
      (check (list-ec (:while (:list x '(1 2 3 1)) (< x 3)) x) => '(1 2))
      (check (list-ec (:until (:integers i) (= i 2)) i) => '(0 1 2)))
    (test-case "generators"
      (check (list-ec (:parallel (:range i 5 0 -2) (:list x '(a b))) [i x]) => '((5 a) (3 b)))
      (check (list-ec (:real-range x 0 1.0 1/2) x) => '(0.0 0.5))
      (check (list-ec (:do ((n 1)) (< n 5) ((* n 2))) n) => '(1 2 4))
      (check (list-ec (:port x (open-input-string "a (b)")) x) => '(a (b)))
      (check-exception (list-ec (:range i 0 3 (length '())) i) true))
    (test-case "dispatch"
      (check (list-ec (: x 2) (: y "a" "b") [x y]) => '((0 #\a) (0 #\b) (1 #\a) (1 #\b)))
      (check (list-ec (: x (index i) '(a) '(b)) [i x]) => '((0 a) (1 b)))
      (check (append-ec (: x 0.5 2) [x]) => '(0.5 1.5))
      (check-exception (list-ec (: x 'a) x) error?))))
