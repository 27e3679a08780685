(import :std/test :std/srfi/143)
(export srfi-143-test)

(def srfi-143-test
  (test-suite "SRFI 143"
    (test-case "knows the limits"
      (check (map fixnum? [fx-least fx-greatest (+ fx-greatest 1) (- fx-least 1)])
             => '(#t #t #f #f))
      (check (fx+/carry fx-greatest 1 0) => (values fx-least 1))
      (check (fx*/carry 6 7 1) => (values 43 0))
      (check-exception (fxcopy-bit 60 0 #t) true))
    (test-case "has the other names"
      (check [(fx<? 1 2 3) (fxneg 4) (fxbit-field-reverse 1 0 3)] => '(#t -4 4)))))
