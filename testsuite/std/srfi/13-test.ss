(import :std/srfi/13 :std/test)
(export srfi-13-test)

(def srfi-13-test
  (test-suite "SRFI 13"
    (test-case "searching"
      (check (map (cut string-index "a1b2" <> 2) [#\2 char-set:digit char-alphabetic?]) => [3 3 2])
      (check (string-index-right "a1b2" char-alphabetic?) => 2)
      (check [(string-skip "  a " #\space) (string-skip-right "  a " #\space 0 2)] => [2 #f])
      (check (string-count "banana" #\a 2) => 2)
      (check [(string-every digit-value "12") (string-any digit-value "x34")] => [2 3])
      (check (string-every #\a "") => #t))
    (test-case "trimming and selecting"
      (check (map (cut <> " a b ") [string-trim string-trim-right string-trim-both])
             => ["a b " " a b" "a b"])
      (check (map (cut <> "--" #\-) [string-trim string-trim-right string-trim-both]) => ["" "" ""])
      (check (string-tokenize " un  été,λ ") => ["un" "été,λ"])
      (check (string-tokenize "a1bc22" char-set:letter 1) => ["bc"])
      (check [(string-filter char-numeric? "a1λ2") (string-delete "a1λ2" char-numeric? 1)]
             => ["12" "λ"]))
    (test-case "comparing"
      (check [(string= "xab" "ab" 1) (string< "a" "b") (string<> "a" "a") (string-ci>= "B" "a")]
             => [#t #t #f #t])
      (check (string-compare "-abc" "abd" list vector box 1) => [3])
      (check (string-compare-ci "AB" "ab" list vector box) => #(2))
      (check (string-hash-ci "Ab" 97) => (string-hash "-ab" 97 1)))
    (test-case "cutting and padding"
      (check (map (cut <> "abcde" 2) [string-take string-drop string-take-right string-drop-right])
             => ["ab" "cde" "de" "abc"])
      (check [(string-pad "42" 4) (string-pad "12345" 3) (string-pad-right "λ" 2 #\.)
              (string-pad-right "abc" 2)]
             => ["  42" "345" "λ." "ab"])
      (check [(xsubstring "abc" 1) (xsubstring "ab" -1 4)] => ["bca" "babab"])
      (check (string-replace "abcd" "-XY" 1 3 1) => "aXYd"))
    (test-case "building"
      (check (string-map char-upcase "abc" 1) => "BC")
      (check [(string-fold cons [] "ab") (string-fold-right cons [] "ab")]
             => '((#\b #\a) (#\a #\b)))
      (check (string-unfold null? car cdr '(#\a #\b) "<" (lambda (_) ">")) => "<ab>")
      (check (string-unfold-right null? car cdr '(#\a #\b) ">" (lambda (_) "<")) => "<ba>")
      (check [(string-titlecase "one tWO-3rd") (string-upcase "abc" 1)] => ["One Two-3Rd" "BC"])
      (check (let (s (string-copy "abcd")) (string-reverse! s 1) s) => "adcb")
      (check (string-concatenate-reverse ["b" "a"] "cd" 1) => "abc")
      (check (map (cut string-join ["a" "b"] "/" <>) '(infix prefix suffix))
             => ["a/b" "/a/b" "a/b/"])
      (check [(string-join ["a" "b"]) (string-join [] "/" 'suffix)] => ["a b" ""]))
    (test-case "mistakes"
      (check-exception (string-take "ab" 3) exception?)
      (check-exception (string-count "ab" #\a 2 1) contract-violation-error?)
      (check-exception (string-index "ab" "a") contract-violation-error?)
      (check-exception (string-join [] " " 'strict-infix) contract-violation-error?))))
