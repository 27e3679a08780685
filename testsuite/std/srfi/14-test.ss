(import :std/srfi/14 :std/test)
(export srfi-14-test)

(def (set text) (string->char-set text))
(def (ascii-of set) (char-set->string (char-set-intersection set char-set:ascii)))

(def srfi-14-test
  (test-suite "SRFI 14"
    (test-case "making"
      (check (char-set->string (set "cabbaλe")) => "abceλ")
      (check (char-set->list (ucs-range->char-set #xD7FF #xE001)) => '(#\xD7FF #\xE000))
      (check (char-set->string (char-set-unfold null? car cdr '(#\b #\a) (->char-set #\z)))
             => "abz")
      (check (char-set->string (char-set-map char-upcase (char-set-delete (set "abc") #\b)))
             => "AC")
      (check-exception (ucs-range->char-set 0 #x200000 #t) exception?)
      (check-exception (char-set 1) exception?))
    (test-case "algebra"
      (check (map (lambda (f) (char-set->string (f (set "abcx") (set "bcd"))))
                  [char-set-union char-set-intersection char-set-difference char-set-xor])
             => ["abcdx" "bc" "ax" "adx"])
      (check (char-set-size (char-set-complement (set "a"))) => (- #x110000 #x800 1))
      (check [(char-set= (set "ab") (char-set #\b #\a)) (char-set<= (set "a") (set "ab") (set "b"))]
             => [#t #f])
      (check (char-set-hash (set "ab") 100) => (char-set-hash (set "ba") 100)))
    (test-case "walking"
      (check (char-set-count char-upper-case? char-set:ascii) => 26)
      (check [(char-set-any digit-value (set "a7")) (char-set-every digit-value (set "12"))]
             => [7 2])
      (check (end-of-char-set? (char-set-cursor char-set:empty)) => #t))
    (test-case "the standard sets"
      (check (ascii-of char-set:punctuation) => "!\"#%&'()*,-./:;?@[\\]_{}")
      (check (ascii-of char-set:symbol) => "$+<=>^`|~")
      (check (ascii-of char-set:blank) => "\t ")
      (check (map char-set-contains?
                  [char-set:letter char-set:digit char-set:title-case char-set:printing
                   char-set:lower-case]
                  (string->list "λ٣ǅ\nΛ"))
             => [#t #t #t #t #f]))))
