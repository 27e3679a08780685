(import :std/test :std/srfi/158 :std/srfi/158-iter :std/iter)
(export srfi-158-test)

(def (upto end) (make-range-generator 0 end))
(def all generator->list)

(def srfi-158-test
  (test-suite "SRFI 158"
    (test-case "sources"
      (check (all (make-iota-generator 2 1 0.5)) => '(1.0 1.5))
      (check (all (circular-generator 1 2) 3) => '(1 2 1))
      (check (all (reverse-vector->generator #(a b c) 2)) => '(b a))
      (check (all (make-for-each-generator string-for-each "ab")) => '(#\a #\b))
      (check (all (make-unfold-generator zero? - 1- 2)) => '(-2 -1))
      (check (for/collect (x (in-generator (upto 2))) x) => '(0 1)))
    (test-case "operations"
      (check (all (gcons* 'a (gappend (upto 1) (upto 2)))) => '(a 0 0 1))
      (check (all (gflatten (ggroup (upto 3) 2 'x))) => '(0 1 2 x))
      (check (all (gmerge < (generator 1 4) (upto 3))) => '(0 1 1 2 4))
      (check (all (gmap + (upto 2) (gdrop (upto 9) 5))) => '(5 7))
      (check (all (gcombine (lambda (x sum) (values sum (+ x sum))) 0 (upto 4))) => '(0 0 1 3))
      (check (all (gtake (upto 1) 2 'x)) => '(0 x))
      (check (all (gtake-while odd? (gdrop-while even? (generator 2 1 3 4 5)))) => '(1 3))
      (check (all (gdelete-neighbor-dups (generator 1 1 2 1))) => '(1 2 1))
      (check (all (gindex (upto 4) (generator 1 3 8))) => '(1 3))
      (check (all (gselect (upto 3) (generator #t #f #t))) => '(0 2)))
    (test-case "consumers"
      (check [(generator-find odd? (upto 5)) (generator-every even? (upto 5))] => '(1 #f))
      (check (generator->vector! (vector 9 9 9) 1 (upto 5)) => #(9 0 1))
      (def text (string-accumulator))
      (generator-for-each text (string->generator "abc" 1))
      (check (text #!eof) => "bc"))))
