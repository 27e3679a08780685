;; RUN: jird run --interpret %s
;; Each kind of check fails with its place, its form and its values, and ends only its own case.
(import :std/test)
(def failing
  (test-suite "failing"
    (test-case "equal" (check (+ 1 1) => 3) (displayln "not reached"))
    (test-case "values" (check-equal? (values 1 "a") 1))
    (test-case "relation" (check-not-eq? 'a 'a))
    (test-case "predicate" (check 3 ? even?))
    (test-case "output" (check-output (display "a") "b"))
    (test-case "no raise" (check-exception (+ 1 2) error?))
    (test-case "other raise" (check-exception (raise 'oops) string?))
    (test-case "raise in a check" (check (error "boom" 7) => 1))
    (test-case "raise in a case" (error "bang"))
    (test-case "fine" (check 1 => 1))))
(def stray (test-suite "stray" (check 1 => 2)))
(def passing (test-suite "passing" (test-case "fine" (check 1 => 1))))
(set-test-verbose! #f)
(displayln (run-tests! passing) " " (test-result))
(displayln (run-tests! failing stray passing) " " (test-result))
(test-report-summary!)
;; CHECK: #t OK
;; CHECK-NEXT: #f FAILURE
;; CHECK: *** FAILED: equal
;; CHECK-NEXT: failures.ss:6: (check (+ 1 1) => 3)
;; CHECK-NEXT: got: 2
;; CHECK-NEXT: expected: 3
;; CHECK: failures.ss:7: (check-equal? (values 1 "a") 1)
;; CHECK-NEXT: got: 1 "a"
;; CHECK: failures.ss:8:
;; CHECK: expected anything but: a
;; CHECK: failures.ss:9: (check 3 ? even?)
;; CHECK-NEXT: got: 3
;; CHECK: failures.ss:10:
;; CHECK-NEXT: got: "a"
;; CHECK-NEXT: expected: "b"
;; CHECK: failures.ss:11:
;; CHECK-NEXT: raised nothing, and gave: 3
;; CHECK: failures.ss:12:
;; CHECK-NEXT: raised something else: {{.*}}oops
;; CHECK: failures.ss:13:
;; CHECK-NEXT: raised: {{.*}}boom
;; CHECK: *** ERROR: raise in a case
;; CHECK-NEXT: bang
;; CHECK: Test case: fine
;; CHECK-NEXT: 1 checks OK
;; CHECK: --- Test Summary
;; CHECK-NEXT: failing: FAILED
;; CHECK-NEXT: FAILED: equal
;; CHECK: stray: FAILED
;; CHECK: passing: OK
;; CHECK-NEXT: FAILURE
