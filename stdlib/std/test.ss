;;; Unit tests: suites of cases, which are made of checks.
(import (only-in :jird/gerbil %failing-thunk %place-of) ./test/checks ./test/suites)
(export test-suite test-case
        check checkf check-eq? check-not-eq? check-eqv? check-not-eqv?
        check-equal? check-not-equal? check-output check-predicate check-exception
        !check-fail? !check-fail-e
        run-tests! run-test-suite! test-begin! test-result test-report-summary! set-test-verbose!)

;; A suite, whose body runs its cases when the suite is run.
(defrule (test-suite description body more ...)
  (new-suite description (lambda () body more ...)))

;; Runs the body as a case of the current suite. A check that fails ends it.
(defrule (test-case description body more ...)
  (run-case description (lambda () body more ...)))

;; `shown` is the check as a report quotes it.
(defrule (checking how shown expression argument ...)
  (how 'shown (%place-of expression) (lambda () expression) argument ...))

;; Checks that the expression gives the expected values, passes a test (`?`), or raises (`=>!`).
(defrules check (=> =>! ?)
  ((_ expression =>! test) (check-exception expression test))
  ((_ expression => expected)
   (checking check-values (check expression => expected) expression (lambda () expected) #t))
  ((_ expression => expected :: same?)
   (checking check-relation (check expression => expected :: same?) expression expected same? #t))
  ((_ expression ? test)
   (checking check-property (check expression ? test) expression (? test)))
  ((_ same? expression expected)
   (checking check-relation (check same? expression expected) expression expected same? #t)))

;; Checks that `same?` holds of the value and the expected one.
(defrule (checkf same? expression expected)
  (checking check-relation (checkf same? expression expected) expression expected same? #t))

(defrule (define-comparison name same? wanted)
  (defrule (name expression expected)
    (checking check-relation (name expression expected) expression expected same? wanted)))

;; Checks that the value is eq? to the expected one.
(define-comparison check-eq? eq? #t)
;; Checks that the value is not eq? to the other.
(define-comparison check-not-eq? eq? #f)
;; Checks that the value is eqv? to the expected one.
(define-comparison check-eqv? eqv? #t)
;; Checks that the value is not eqv? to the other.
(define-comparison check-not-eqv? eqv? #f)

;; Checks that the results are equal? to the expected ones.
(defrule (check-equal? expression expected)
  (checking check-values (check-equal? expression expected) expression (lambda () expected) #t))

;; Checks that the results are not equal? to the others.
(defrule (check-not-equal? expression other)
  (checking check-values (check-not-equal? expression other) expression (lambda () other) #f))

;; Checks that the expression prints the text.
(defrule (check-output expression text)
  (checking check-printing (check-output expression text) expression text))

;; Checks that the value passes the test.
(defrule (check-predicate expression test)
  (checking check-property (check-predicate expression test) expression test))

;; Checks that the expression raises something that passes the test.
(defrule (check-exception expression test)
  (check-raising '(check-exception expression test) (%place-of expression)
                 (%failing-thunk expression) test))
