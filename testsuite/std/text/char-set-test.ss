(import :std/test :std/text/char-set)
(export char-set-test)

(def-codepoint (greek? code) (<= #x370 code #x3FF))

(def (count-of test) (length (filter test (iota 256))))

(def char-set-test
  (test-suite "classes of characters"
    (test-case "their sizes"
      (check (map count-of [codepoint-ascii? codepoint-ascii-lowercase? codepoint-ascii-alphabetic?
                            codepoint-ascii-alphanumeric-or-underscore? codepoint-strict-whitespace?
                            codepoint-ascii-whitespace? codepoint-ascii-printable-or-whitespace?])
             => '(128 26 52 63 4 6 100)))
    (test-case "a test of characters takes any value"
      (check (map char-greek? '(#\λ #\l 955)) => '(#t #f #f))
      (check (map char-eol? '(#\return #!eof #\space)) => '(#t #t #f)))
    (test-case "digits"
      (check [(char-ascii-digit #\7) (char-ascii-digit #\f) (char-ascii-digit #\F 16)]
             => '(7 #f 15))
      (check [(digit-char 15 16) (digit-char 15 16 #t) (digit-char 10)] => '(#\f #\F #f)))))
