(import :std/parser/base :std/test)
(export base-test)

(def base-test
  (test-suite "parser/base"
    (test-case "spans"
      (check (location-off (location-delta (location "f" 0 1 1 1) (location "f" 0 5 2 5))) => 6))
    (test-case "syntax"
      (check (unwrap-ast (token->syntax (token 'word 'x (location "f" 1 2 1 9)))) => 'x))
    (test-case "an error shows the place of its token"
      (let (failure (with-catch identity
                      (lambda ()
                        (raise-parse-error here "bad" (token 'word "x" (location "f" 1 2 1 9))))))
        (check failure ? parse-error?)
        (check (string-suffix? "token: \"x\" at f@2.3\n"
                               (call-with-output-string (cut display-exception failure <>)))
               => #t)))))
