(import :std/debug/DBG :std/test)
(export DBG-test)

(def (errors-of thunk)
  (call-with-output-string (lambda (port) (parameterize ((current-error-port port)) (thunk)))))

(def DBG-test
  (test-suite "DBG"
    (test-case "prints each expression, and gives the last one's values"
      (def x 'a)
      (check (errors-of (lambda () (check (DBG here: x 'both (values 1 [2])) => (values 1 [2]))))
             => "here\n  x => 'a\n  both => 1 [2]\n"))
    (test-case "without a tag"
      (check (errors-of (lambda () (check (DBG #f (error "not run") 2) => 2))) => ""))))
