(import :std/parser/base :std/parser/ll1 :std/test)
(export ll1-test)

;; A number, or trees between parentheses and commas.
(def tree
  (ll1-case (#\( (ll1-begin (ll1-char #\() (ll1-separated tree (ll1-string ", ") (ll1-char #\)))))
            (else ll1-sint)))

(def ll1-test
  (test-suite "parser/ll1"
    (test-case "a recursive grammar"
      (check (ll1/string tree "(1, (), (-2, (+3)))") => '(1 () (-2 (3)))))
    (test-case "characters and numbers"
      (check (ll1/string (ll1-list (ll1-char+ "ab") (ll1-char? #\x) ll1-skip-space*
                                   (ll1-n-digits 2 16)
                                   (cut ll1-uint <> 2))
                         "ab  ff101")
             => ["ab" #f #!void 255 5])
      (check (ll1/string (ll1-case ((hash (#\a 1)) => (lambda (n) (ll1-n-chars n char?)))) "a")
             => "a"))
    (test-case "alternatives"
      (check (ll1/string (ll1-n-times 2 (ll1-or ll1-uint (ll1-string "no"))) "no7") => ["no" 7]))
    (test-case "lines of a port"
      (check (ll1/port ll1-lines (open-input-string "é\r\n\nb\r")) => ["é" "" "b"]))
    (test-case "errors"
      (for-each (lambda (text) (check-exception (ll1/string tree text) parse-error?))
                ["" "(1" "(1,2)" "1 " "-"])
      (check (with-catch error-irritants (cut ll1/string ll1-eof "x" "name"))
             => [#\x #!eof in: "name"]))))
