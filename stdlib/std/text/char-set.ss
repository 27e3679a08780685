;; Classes of characters. Each has a test of a code point, and a test of any value.
(export (except-out #t in? is?))

;; Defines `codepoint-NAME`, which tests a code, and `char-NAME`, which tests any value.
(defrule (def-codepoint (name code parameter ...) body ...)
  (with-id ((of-code name "codepoint-" name) (of-char name "char-" name))
    (def (of-code code parameter ...) body ...)
    (def (of-char object . rest)
      (and (char? object) (apply of-code (char->integer object) rest)))))

(def (in? code first last) (<= (char->integer first) code (char->integer last)))
(def (is? code char) (= code (char->integer char)))

;; Whether its code is below 128.
(def-codepoint (ascii? code) (in? code #\nul #\delete))
;; Whether it is one of A to Z.
(def-codepoint (ascii-uppercase? code) (in? code #\A #\Z))
;; Whether it is one of a to z.
(def-codepoint (ascii-lowercase? code) (in? code #\a #\z))
;; Whether it is one of 0 to 9.
(def-codepoint (ascii-numeric? code) (in? code #\0 #\9))
;; Whether it is one of the space to the tilde.
(def-codepoint (ascii-printable? code) (in? code #\space #\~))
;; Whether it is a letter of ASCII.
(def-codepoint (ascii-alphabetic? code) (or (in? code #\a #\z) (in? code #\A #\Z)))
;; Whether it is a letter or a digit of ASCII.
(def-codepoint (ascii-alphanumeric? code) (and (codepoint-ascii-digit code 36) #t))

;; Whether it is a letter or a digit of ASCII, or an underscore.
(def-codepoint (ascii-alphanumeric-or-underscore? code)
  (or (is? code #\_) (codepoint-ascii-alphanumeric? code)))

;; Whether it is a space, a tab, LF or CR.
(def-codepoint (strict-whitespace? code)
  (or (is? code #\space) (in? code #\tab #\newline) (is? code #\return)))

;; Whether it is a space, or one of the tab to CR.
(def-codepoint (ascii-whitespace? code) (or (is? code #\space) (in? code #\tab #\return)))
;; Whether `char-whitespace?` holds of it.
(def-codepoint (scheme-whitespace? code) (char-whitespace? (integer->char code)))

;; Whether it is printable in ASCII, or one of the tab to CR.
(def-codepoint (ascii-printable-or-whitespace? code)
  (or (in? code #\tab #\return) (codepoint-ascii-printable? code)))

;; Its value as a digit in the base, or #f.
(def-codepoint (ascii-digit code (base 10))
  (def (from first worth) (+ worth (- code (char->integer first))))
  (def digit
    (cond ((in? code #\0 #\9) (from #\0 0))
          ((in? code #\a #\z) (from #\a 10))
          (else (and (in? code #\A #\Z) (from #\A 10)))))
  (and digit (< digit base) digit))

;; The character of a digit in the base, or #f.
(def (digit-char digit (base 10) (upper-case? #f))
  (and (fixnum? digit) (fixnum? base) (<= 2 base 36) (<= 0 digit) (< digit base)
       (string-ref (if upper-case?
                     "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                     "0123456789abcdefghijklmnopqrstuvwxyz")
                   digit)))

;; Whether it is LF, CR or the end-of-file object.
(def (char-eol? object) (and (memv object '(#\newline #\return #!eof)) #t))
