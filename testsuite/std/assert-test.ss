(import :std/test :std/assert)
(export assert-test)

(def (failure thunk) (try (thunk) (catch (assertion-failed? e) (error-message e))))

(def assert-test
  (test-suite "assertions"
    (test-case "the message is computed only on failure"
      (check (begin (assert! (or 1 (error "never")) (error "never")) 'passed) => 'passed))
    (test-case "says what failed"
      (def n (length '(a b)))
      (check (failure (lambda () (assert! (< n 1) "too big" (* n 2))))
             => "Assertion failed too big: (< n 1)\n  n => 2\n  (* n 2) => 4")
      (check (failure (lambda () (assert! (odd? n))))
             ? (cut string-contains <> "assert-test.ss")))))
