(import :std/test :std/misc/number :std/error :std/iter)
(export number-test)

(def number-test
  (test-suite "number utilities"
    (test-case "extremes keep their exactness"
      (check [(xmin) (xmin 2 +inf.0) (xmax 1 3 2.0) (xmax/map - #(1 2))] => '(+inf.0 2 3 -1))
      (check (xmin/map (lambda (n) (if (= n 3) -inf.0 n)) (in-naturals)) => -inf.0))
    (test-case "places and counters"
      (def v (vector 0))
      (increment! (vector-ref v 0) 2 3)
      (check [(post-decrement! (vector-ref v 0)) (pre-increment! (vector-ref v 0) 2)] => '(5 6))
      (def next (make-counter 1))
      (check [(next) (next 5) (next)] => '(1 2 7)))
    (test-case "integers"
      (check [(integer-part -2.5) (floor-align 7 4) (ceiling-align 7 4) (half -1)] => '(-2 4 8 -1))
      (check [(normalize-sint 200 8) (normalize-uint -1 4) (sint-length-in-u8 128)] => '(-56 15 2))
      (check (least-integer (lambda (n) (> (* n n) 50)) 0 100) => 8)
      (check-exception (let (n -1) (check-argument-uint n)) contract-violation-error?))
    (test-case "modular arithmetic"
      (check (bezout -12 18) => (values 1 1 6))
      (check [(expt-mod 3 -1 7) (expt-mod 2 100 1) (mult-mod (div-mod 4 6 10) 6 10)] => '(5 0 4))
      (check (map (cut integer-log <> 10) [9 10 (- (expt 10 50) 1)]) => '(0 1 49))
      (check (factor-out-powers -54 3) => (values -2 3))
      (check (factor-out-powers-of-2 0) => (values 0 0))
      (check-exception (invert-mod 2 4) error?)
      (check-exception (integer-log 5 1) contract-violation-error?))))
