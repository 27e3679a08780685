(import :std/pregexp :std/test)
(export pregexp-test)

;; The same characters in a string that has held one beyond Latin-1.
(def (widened text)
  (let (copy (string-copy text))
    (unless (string-empty? text)
      (string-set! copy 0 #\λ)
      (string-set! copy 0 (string-ref text 0)))
    copy))

(defrule (matches (pattern text expected) ...)
  (begin (begin (check (pregexp-match pattern text) => 'expected)
                (check (pregexp-match (pregexp pattern) (widened text)) => 'expected))
         ...))

(def pregexp-test
  (test-suite "pregexp"
    (test-case "trees"
      (check (pregexp "a|[^b-d]+?")
             => '(:sub (:or (:seq #\a)
                            (:seq (:between #t 1 #f
                                            (:neg-char (:one-of-chars (:char-range #\b #\d))))))))
      (check (pregexp-match '(:sub (:seq :digit (:sub (:or #\a :empty)))) "x1") => ["1" ""]))
    (test-case "groups and repetition"
      (matches ("(a)|(b)" "b" ("b" #f "b")) ("x{2,}?y{,2}" "xxxyyy" ("xx")) ("" "a" (""))
               ("(?:ab)+" "ababa" ("abab")) ("(?>a*)a" "aa" #f) ("a**" "aa" ("aa"))
               ("(|a)b" "ab" ("ab" "a"))
               ("(.)\\1" "abbc" ("bb" "b")) ("(x)?y\\1" "y" ("y" #f)) ("*" "a*" ("*"))))
    (test-case "anchors see no lines"
      (matches ("^b" "a\nb" #f) ("a$" "a\n" #f) ("a.b" "a\nb" #f) ("a.b" "a\rb" ("a\rb"))
               ("x|^a" "ba" #f) ("^a|b" "cb" ("b")) ("(^|,)b" "ab,b" (",b" ","))
               ("\\bé\\B." "aé é! éa" ("éa")) ("\\B" "" ("")))
      (check (pregexp-match-positions "^(?<=a)b$" "abc" 1 2) => '((1 . 2))))
    (test-case "sets"
      (matches ("[]a-]+" "b]-a" ("]-a")) ("[\\D\\S]" "1" ("1")) ("[^\\W\\d]+" "1é_-" ("é_"))
               ("[[:^alpha:][:upper:]]+" "aÉ1b" ("É1")) ("[\\x\\.]+" "ax." ("x.")) ("\\<" "<" ("<"))
               ("[\x0;-a]+" "b\x0;A" ("\x0;A")) ("[à-λ]+" "aÿé" ("ÿé")) ("λ|[^λ]" "a" ("a"))
               ("[z-a]" "m" #f)))
    (test-case "text beyond Latin-1"
      (matches ("\\w+" " λόγος!" ("λόγος")) ("^.{2}$" "😀😀" ("😀😀")) ("\\d\\s" "٣\u2003" ("٣\u2003")))
      (check (pregexp-match-positions "b" "😀λb") => '((2 . 3))))
    (test-case "modes"
      (matches ("(?i:éΛ[X-c]+)" "ÉλxC_" ("ÉλxC_")) ("(?i:Ÿ)" "ÿ" ("ÿ")) ("(?i:[^a])" "Ab" ("b"))
               ("(?i:(é)\\1(?-i:a))" "éÉAéÉa" ("éÉa" "é"))
               ("(?x: a + ; why\n [ ] ) b" "aa  b" ("aa  b"))))
    (test-case "looking around"
      (matches ("(?<=a|bc)\\d" "1bc2" ("2")) ("(?<!a|bc)\\d" "a1bc23" ("3"))
               ("\\d(?!a)(?=.)" "1a2b" ("2"))))
    (test-case "splitting"
      (check (map (cut pregexp-split ", *" <>) ["" "a, b,,λ," ",a"])
             => '(() ("a" "b" "" "λ") ("" "a")))
      (check (pregexp-split "-*" "ab--c") => ["a" "b" "c"])
      (check (pregexp-split "$" "ab") => ["ab"]))
    (test-case "replacing"
      (check (pregexp-replace "(a)(x)?" "banana" "[\\1\\$0\\2\\&\\\\]") => "b[a0a\\]nana")
      (check (pregexp-replace "^" "" "x") => "x")
      (check (pregexp-replace* "x*" "axλ" "-") => "-a--λ")
      (check (pregexp-replace* "\\bλ" "λλ λ" "l") => "lλ l")
      (check-exception (pregexp-replace "a" "a" "\\1") error?))
    (test-case "quoting"
      (let (text (list->string (map integer->char (iota 300))))
        (check (pregexp-match (pregexp-quote text) text) => [text])))
    (test-case "a pattern that changes after its use"
      (let (pattern (string-copy "a"))
        (pregexp-match pattern "ab")
        (string-set! pattern 0 #\b)
        (check (pregexp-match pattern "ab") => ["b"])))
    (test-case "mistakes"
      (for-each (lambda (pattern) (check-exception (pregexp-match pattern "a") error?))
                ["(a" "a)" "[a" "a\\" "a{" "a{2,1}" "(?q:a)" "[[:odd:]]" "\\2" "(?<=a+)" '(:odd)
                 (make-string 1000 #\()])
      (check-exception (pregexp-match "a" "a" 0 2) exception?))
    (test-case "long and runaway matches"
      (check (cdar (pregexp-match-positions "(a|b)*" (make-string 100000 #\a))) => 100000)
      (check-exception (pregexp-match "^(a+)+$" (string-append (make-string 40 #\a) "!")) error?))))
