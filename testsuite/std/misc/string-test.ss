(import :std/misc/string :std/test)
(export string-test)

(def string-test
  (test-suite "misc/string"
    (test-case "ends"
      (check (string-split-prefix "ab" "abc") => (values "c" "ab"))
      (check (string-trim-suffix "x" "abc") => "abc")
      (check (map string-trim-eol ["a\r\n" "a\n\n" "a\r" ""]) => ["a" "a\n" "a" ""]))
    (test-case "replacing"
      (check (string-subst "aaaλa" "aa" "b") => "baλa")
      (check (string-subst "a.b.c" "." "::" count: 1) => "a::b.c")
      (check (string-subst "xy" "" "-") => "-x-y-")
      (check (string-substitute-char "a-b-c" #\λ #\- count: 1 from-end: #t) => "a-bλc")
      (check (string-substitute-char-if "abcd" #\_ char? start: 1 end: 3) => "a__d")
      (check-exception (string-subst 'a "" "") contract-violation-error?))
    (test-case "making"
      (check (str "n=" 1 #\space .5 'x ['a "b"] #t) => "n=1 0.5x['a \"b\"]#t")
      (check (string-length (random-string)) => 10)
      (check (map string-whitespace? [" \t" "x"]) => [#t #f]))))
