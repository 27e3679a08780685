(import :std/test :std/error)
(export error-test)

(deferror-class ParseError (line) parse-error?)
(deferror-class (SlowParse ParseError Timeout) ())
(deferror-class Fixed () fixed? (lambda (self) (Error:::init! self "always the same")))
(defraise/context (raise-parse-error here text)
  (ParseError "cannot parse" irritants: [text]))

(defrule (caught expression) (with-catch identity (lambda () expression)))

(def error-test
  (test-suite ":std/error"
    (test-case "deferror-class"
      (def e (SlowParse "late" line: 3))
      (check [(parse-error? e) (timeout-error? e) (io-error? e)] => [#t #t #f])
      (check (ParseError-line e) => 3)
      (check (Error-message (Fixed)) => "always the same")
      (check (equal? (ParseError "a") (ParseError "a")) => #t))
    (test-case "the place of a raise"
      (def e (caught (raise-parse-error read-item "?")))
      (check (Error-irritants e) => '(read-item "?"))
      (check (string-suffix? "error-test.ss:21" (Error-where e)) => #t)
      (check (string-suffix? "error-test.ss:24" (Error-where (caught (raise/context (Fixed))))) => #t))
    (test-case "check-argument"
      (def (half n) (check-argument (even? n) "an even number" n) (/ n 2))
      (check (half 4) => 2)
      (check (Error-irritants (caught (half 3)))
             => '(n (even? n) "bad argument; expected an even number" 3))
      (check-exception (half 3) contract-violation-error?))
    (test-case "the standard classes"
      (check-exception (raise-bad-argument f "a list" 1) ContractViolation?)
      (check-exception (raise-io-error f "broken") io-error?)
      (check-exception (raise-io-closed f "closed") IOClosed?)
      (check-exception (raise-premature-end-of-input f) io-error?)
      (check-exception (raise-timeout f "late") Timeout?)
      (check-exception (raise-context-error f "not now") context-error?)
      (check-exception (raise-unsupported-method f) unsupported-method-error?)
      (check-exception (raise-unbound-key f 'key) UnboundKey?)
      (check (error-message (caught (BUG f "oops"))) => "BUG: oops")
      (check-exception (BUG f "oops") is-it-bug?))
    (test-case "with-exit-on-error"
      (check (with-exit-on-error 1 2) => 2)
      (check (parameterize ((exit-on-error? #f)) (caught (with-exit-on-error (raise 'up)))) => 'up))))
