(import :std/cli/getopt :std/test)
(export getopt-test)

(def simple
  (getopt help: "copies"
    (flag 'verbose "-v" help: "say more")
    (option 'jobs "-j" "--jobs" value: string->number default: 1)
    (argument 'from) (optional-argument 'to default: ".") (rest-arguments 'more)))

(def add (command 'add help: "adds" (flag 'force "-f") (argument 'n value: string->number)))
(def commands (getopt (flag 'quiet "-q") add))

(def (entries table)
  (list-sort (lambda (a b) (string<? (as-string (car a)) (as-string (car b)))) (hash->list table)))
(def (parse . words) (entries (getopt-parse simple words)))

(def getopt-test
  (test-suite "getopt"
    (test-case "options and arguments"
      (check (parse "a") => '((from . "a") (jobs . 1) (more) (to . ".")))
      (check (parse "-v" "--jobs" "3" "-" "b" "-c")
             => '((from . "-") (jobs . 3) (more "-c") (to . "b") (verbose . #t)))
      (check (parse "--jobs=2" "--" "-v") => '((from . "-v") (jobs . 2) (more) (to . "."))))
    (test-case "commands"
      (let ((values key table) (getopt-parse commands ["-q" "add" "-f" "2"]))
        (check [key (entries table)] => '(add ((force . #t) (n . 2) (quiet . #t))))))
    (test-case "mistakes"
      (for-each (lambda (words) (check-exception (getopt-parse simple words) getopt-error?))
                '(() ("-x" "a") ("-j")))
      (for-each (lambda (words) (check-exception (getopt-parse commands words) getopt-error?))
                '(() ("remove") ("add" "1" "2") ("add" "-q" "1")))
      (check-exception (getopt (rest-arguments 'a) (argument 'b)) contract-violation-error?)
      (check-exception (getopt add (argument 'b)) contract-violation-error?))
    (test-case "help"
      (check-output (getopt-display-help simple "cp") #<<END
cp: copies

Usage: cp [option ...] <from> [<to>] [<more> ...]

Options:
 -v                               say more
 -j --jobs <jobs>                 [default: 1]

Arguments:
 from
 to                               [default: .]
 more

END
      )
      (check-output (with-catch (cut getopt-display-help <> "x")
                                (cut getopt-parse commands ["add"]))
                    (string-append "Error: Missing argument n\n\n"
                                   "Usage: x add [command-option ...] <n>\n"
                                   "       adds\n\nCommand Options:\n -f\n\nArguments:\n n\n")))
    (test-case "call-with-getopt"
      (def (run . words)
        (call-with-getopt (lambda (key _) key) words program: "x" exit-on-error: #f add))
      (check (run "add" "1") => 'add)
      (check (string-prefix? "Usage: x add" (with-output-to-string (cut run "help" "add"))) => #t)
      (check (string-prefix? "Usage: x <com" (with-output-to-string (cut run "--help"))) => #t)
      (check-exception (run "add") getopt-error?))
    (test-case "as the arguments of a procedure"
      (check (call-with-processed-command-line simple ["-v" "a" "b" "c"] list)
             => ["a" "b" "c" verbose: #t jobs: 1])
      (check (call-with-processed-command-line [[(option 'o "-o")] (->getopt-spec 1)] ["a"] list)
             => ["a"]))))
