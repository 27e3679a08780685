;; Assertions for the library tests. Each expands to one call, to keep the tests quick to compile.
;;
;;   (check EXPR EXPECTED)   EXPR is `equal?` to EXPECTED; if it raises, the test ends there
;;   (check-error EXPR)      EXPR raises
;;   (check-report)          prints the counts and exits, failing if a check failed or none ran
(define-library (check)
  (import (scheme base) (scheme write) (scheme process-context))
  (export check check-error check-report)
  (begin
    (define passed 0)
    (define failed 0)

    (define (pass!) (set! passed (+ passed 1)))

    (define (fail! form actual)
      (set! failed (+ failed 1))
      (write-string "FAIL ")
      (write form)
      (write-string "\n  got      ")
      (write actual)
      (write-string "\n  expected "))

    (define (expect-equal form actual expected)
      (cond ((equal? actual expected) (pass!))
            (else (fail! form actual)
                  (write expected)
                  (newline))))

    (define (expect-raise form thunk)
      (let ((results (call/cc
                      (lambda (escape)
                        (with-exception-handler
                         (lambda (condition) (escape #f))
                         (lambda () (call-with-values thunk list)))))))
        (cond ((not results) (pass!))
              (else (fail! form (cons 'values results))
                    (write-string "an error\n")))))

    (define-syntax check
      (syntax-rules ()
        ((_ expr expected) (expect-equal 'expr expr expected))))

    (define-syntax check-error
      (syntax-rules ()
        ((_ expr) (expect-raise 'expr (lambda () expr)))))

    (define (check-report)
      (write passed)
      (write-string " passed, ")
      (write failed)
      (write-string " failed\n")
      (exit (and (= failed 0) (> passed 0))))))
