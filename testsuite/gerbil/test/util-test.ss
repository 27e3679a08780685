;; The utilities that Gerbil's runtime adds to Gambit's.
(import :std/test :gerbil/runtime/util)
(export util-test)

(def (vowel? c) (memv c '(#\a #\e #\i #\o #\u)))

(def util-test
  (test-suite "runtime utilities"
    (test-case "string-index finds a character within bounds"
      (check (string-index "banana" #\a) => 1)
      (check (string-index "banana" #\a 2) => 3)
      (check (string-index "banana" #\a 2 3) => #f)
      (check (string-index "banana" #\a 2 4) => 3)
      (check (string-index "banana" #\a 0 #f) => 1)
      (check (string-index "banana" #\x) => #f)
      (check (string-index "banana" #\a 6) => #f)
      (check (string-index "banana" #\a 9) => #f)
      (check (string-index "" #\a) => #f)
      (check (string-index "aλbλ" #\λ 2) => 3)
      (check (string-index "a»" #\λ) => #f))

    (test-case "string-index takes a predicate"
      (check (string-index "rhythm and" vowel?) => 7)
      (check (string-index "rhythm and" vowel? 0 7) => #f)
      (check (string-index "a1b2" char-numeric? 2) => 3))

    (test-case "string-rindex includes both of its bounds"
      (check (string-rindex "banana" #\n) => 4)
      (check (string-rindex "banana" #\n 4) => 4)
      (check (string-rindex "banana" #\n 3) => 2)
      (check (string-rindex "banana" #\n 3 2) => 2)
      (check (string-rindex "banana" #\n 3 3) => #f)
      (check (string-rindex "banana" #\n #f) => 4)
      (check (string-rindex "banana" #\b -1) => #f)
      (check (string-rindex "" #\b) => #f)
      (check (string-rindex "planets" vowel?) => 4)
      (check (string-rindex "planets" vowel? 3) => 2)
      (check (string-rindex "planets" vowel? 6 5) => #f))

    (test-case "both reject bad bounds and criteria"
      (check-exception (string-index "abc" #\a -1) true)
      (check-exception (string-index "abc" #\a 0 4) true)
      (check-exception (string-index "abc" "a") true)
      (check-exception (string-rindex "abc" #\a 3) true)
      (check-exception (string-rindex "abc" #\a 2 -1) true)
      (check-exception (string-rindex "abc" 'a) true))

    (test-case "string-split and string-join"
      (check (string-split "a,b,,c" #\,) => '("a" "b" "" "c"))
      (check (string-split ",a," #\,) => '("" "a"))
      (check (string-split "" #\,) => '())
      (check (string-split "αλβ" #\λ) => '("α" "β"))
      (check (string-join '("a" "" "c") #\,) => "a,,c")
      (check (string-join '("a" "b") " → ") => "a → b")
      (check (string-join '("a") ", ") => "a")
      (check (string-join '() ", ") => "")
      (check-exception (string-join '("a" b) ",") true)
      (check-exception (string-join '("a") 'b) true))

    (test-case "folds stop at the shortest list, and at any tail"
      (check (foldl cons '() '(1 2 3)) => '(3 2 1))
      (check (foldl + 0 '(1 2 . 3)) => 3)
      (check (foldl cons* '() '(a b) '(1 2 3)) => '(b 2 a 1))
      (check (foldl + 0 '(1 2) '(10 20) '(100 200 300)) => 333)
      (check (foldr cons '() '(1 2 3)) => '(1 2 3))
      (check (foldr cons* '() '(a b) '(1 2 3)) => '(a 1 b 2))
      (check (foldr cons* '() '(a) '(b) '(c)) => '(a b c))
      (check (andmap values '(1 2)) => #t)
      (check (andmap < '(1 5) '(2 3)) => #f)
      (check (ormap values '(#f 2 3)) => 2)
      (check (ormap < '(3) '(2) '(1)) => #f)
      (check (filter-map (lambda (n) (and (odd? n) (* n n))) '(1 2 3)) => '(1 9))
      (check (filter-map (lambda (a b) (and a b)) '(#t #f #t) '(1 2 3)) => '(1 3)))

    (test-case "association and property lists"
      (check (agetq 'b '((a . 1) (b . 2))) => 2)
      (check (agetv 1.5 '((1.5 . x))) => 'x)
      (check (aget "k" '(("k" . v))) => 'v)
      (check (assget "z" '(("k" . v))) => #f)
      (check (assgetq 'z '() 'none) => 'none)
      (check (assgetv 3 '() -) => -3)
      (check (pgetq b: '(a: 1 b: 2)) => 2)
      (check (pgetq 'b '(a b c d)) => #f)
      (check (pgetv 2 '(1 a 2) list) => '(2))
      (check (pget "k" '("k" v)) => 'v)
      (check-exception (pgetq 'z (circular-list 'a 1 'b)) true))

    (test-case "finding and removing one element"
      (check (find even? '(1 4 6)) => 4)
      (check (find even? '(1 3)) => #f)
      (check (memf even? '(1 4 5)) => '(4 5))
      (check (remf even? '(1 4 6)) => '(1 6))
      (check (remove1 "a" '("b" "a" "a")) => '("b" "a"))
      (check (remv 1.5 '(1.5 1.5)) => '(1.5))
      (check (remq1 'z '(a b)) => '(a b)))

    (test-case "the list utilities that the prelude leaves out"
      (check (append1! (list 1) 2) => '(1 2))
      (check (remove-nulls! (list '() '(1) '() '() '(2) '())) => '((1) (2)))
      (check (values->list (append-reverse-until zero? '(1 2 0 3) '(z))) => '((0 3) (2 1 z)))
      (check (values->list (append-reverse-until zero? '(1) '())) => '(() (1))))

    (test-case "constants and special objects"
      (check (list (true 1) (false 1 2) (void) (void 1) (identity 3)) => '(#t #f #!void #!void 3))
      (check (map true? '(#t 1)) => '(#t #f))
      (check (map void? '(#!void #f)) => '(#t #f))
      (check (map dssl-object? '(#!key #!rest #!optional key)) => '(#t #t #t #f))
      (check (map immediate? (list 1 #\a '() absent-obj "a" '(1))) => '(#t #t #t #t #f #f))
      (check ((compose list 1+ *) 2 3) => '(7))
      (check ((compose + car+cdr) '(1 . 2)) => 3))

    (test-case "several results as one value"
      (check (values->list (values 1 2)) => '(1 2))
      (check (values->list 1) => '(1))
      (check (values-count (values)) => 0)
      (check (values-ref (values 'a 'b) 1) => 'b)
      (check (values-ref 'a 0) => 'a))

    (test-case "text as bytes"
      (check (string->bytes "aλ") => #u8(97 206 187))
      (check (bytes->string #u8(97 206 187)) => "aλ")
      (check (substring->bytes "abc" 1 2) => #u8(98))
      (check (string->bytes "é" 'ISO-8859-1) => #u8(233))
      (check (string->bytes "a\x1F600;" 'UTF-16BE) => #u8(0 97 216 61 222 0))
      (check (bytes->string #u8(254 255 0 97 216 61 222 0) 'UTF-16) => "a\x1F600;")
      (check (bytes->string (string->bytes "λ" 'UCS-4) 'UCS-4) => "λ")
      (check-exception (string->bytes "λ" 'ASCII) true)
      (check-exception (bytes->string #u8(216 61) 'UTF-16BE) true)
      (check-exception (bytes->string #u8(0) 'UTF-16LE) true)
      (check-exception (string->bytes "a" 'EBCDIC) true))))
