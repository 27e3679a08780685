(import :std/cli/getopt :std/cli/multicall :std/test)
(export multicall-test)

(define-entry-point (greet name loud: (loud? #f))
  (help: "greets" getopt: [(flag 'loud "-l") (argument 'name)])
  [name loud?])
(define-entry-point (words! . all) () all)

(def multicall-test
  (test-suite "multicall"
    (test-case "calling"
      (check (call-entry-point/internal "greet" ["-l" "you"]) => ["you" #t])
      (check (call-entry-point/internal 'words ["-x" "y"]) => ["-x" "y"])
      (check-exception (call-entry-point/internal "greet" []) getopt-error?)
      (check-exception (call-entry-point/internal "absent" []) error?))
    (test-case "the built-in entry points"
      (check-output (meta) "greet help meta version words\n")
      (check-output (call-entry-point/internal "version" ["-l" "Gerbil"]) "Gerbil v0.18.2\n")
      (parameterize ((current-program ["b" "a"]))
        (check (string-prefix? "Usage: a b greet" (with-output-to-string (cut help "greet")))
               => #t)))))
