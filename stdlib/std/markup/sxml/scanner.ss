;; The tokens of an XML document, which is held in a string.
;; For the library's own use.
(import :std/parser/base)
(export make-scanner reject at-end? accept expect skip-space take-until take-name take-text
        take-quoted skip-doctype)

(defstruct scanner (text at) final: #t)

(def (reject (s : scanner) message . irritants)
  (let* ((before (substring s.text 0 s.at))
         (lines (string-split (string-append before " ") #\newline)))
    (raise (ParseError (as-string "invalid XML: " message " at line " (length lines) ", column "
                                  (string-length (last lines)))
                       irritants: irritants))))

(def (at-end? (s : scanner)) (= s.at (string-length s.text)))
(def (peek (s : scanner)) (and (< s.at (string-length s.text)) (string-ref s.text s.at)))

(def (accept (s : scanner) (word : :string))
  (let ((text s.text) (at s.at) (size (string-length word)))
    (and (<= (+ at size) (string-length text))
         (let compare ((i 0))
           (cond ((= i size) (set! s.at (+ at size)) #t)
                 (else (and (eq? (string-ref word i) (string-ref text (+ at i)))
                            (compare (+ i 1)))))))))

(def (expect s word) (unless (accept s word) (reject s (string-append "expected " word))))

;; Moves to the first character that ends a run, and gives the start of the run.
(defrule (skip-run! scanner-value (c) ends?)
  (using (s scanner-value : scanner)
    (let ((text s.text) (start s.at))
      (let next ((at start))
        (if (and (< at (string-length text)) (let (c (string-ref text at)) (not ends?)))
          (next (+ at 1))
          (begin (set! s.at at) start))))))

(def (since (s : scanner) start) (substring s.text start s.at))

;; Says whether there was any.
(def (skip-space s) (< (skip-run! s (c) (char>? c #\space)) (scanner-at s)))

;; Takes the terminator too, but does not give it.
(def (take-until (s : scanner) terminator)
  (let ((start s.at) (end (string-contains s.text terminator s.at)))
    (unless end (reject s (string-append "expected a later " terminator)))
    (set! s.at (+ end (string-length terminator)))
    (substring s.text start end)))

(def (starts-name? c) (or (char-alphabetic? c) (char>? c #\xBF) (eq? c #\_) (eq? c #\:)))

(def (take-name s)
  (unless (and (peek s) (starts-name? (peek s))) (reject s "expected a name"))
  (since s (skip-run! s (c)
                      (not (or (starts-name? c) (char<=? #\0 c #\9) (memq c '(#\- #\. #\xB7)))))))

(def (take-character-reference s radix)
  (let* ((digits (since s (skip-run! s (c) (not (string-index "0123456789abcdefABCDEF" c)))))
         (code (and (< (string-length digits) 32) (string->number digits radix))))
    (unless (and (fixnum? code) (or (< 0 code #xD800) (<= #xE000 code max-char-code)))
      (reject s "expected the code of a character"))
    (string (integer->char code))))

;; After its ampersand. Only the five entities that XML itself defines exist.
(def (take-reference s)
  (begin0 (cond ((accept s "#x") (take-character-reference s 16))
                ((accept s "#") (take-character-reference s 10))
                (else (let (name (take-name s))
                        (case name
                          (("lt") "<") (("gt") ">") (("amp") "&") (("quot") "\"") (("apos") "'")
                          (else (reject s "an unknown entity" name))))))
    (expect s ";")))

;; Adds the text up to a `<` or to `mark` to a list of strings that has the latest first. Within
;; quotes, a tab or a line ending is a space.
(def (take-text s mark parts)
  (let* ((run (since s (skip-run! s (c) (or (eq? c #\<) (eq? c #\&) (eq? c mark)))))
         (parts (cond ((string-empty? run) parts)
                      ((and mark (string-index run (cut char<? <> #\space)))
                       (cons (string-map (lambda (c) (if (char<? c #\space) #\space c)) run) parts))
                      (else (cons run parts)))))
    (if (accept s "&") (take-text s mark (cons (take-reference s) parts)) parts)))

(def (take-quoted s)
  (let (mark (cond ((accept s "\"") "\"") ((accept s "'") "'")
                   (else (reject s "expected a quote"))))
    (begin0 (string-concatenate (reverse! (take-text s (string-ref mark 0) [])))
      (expect s mark))))

;; After its keyword. Nothing that it declares or refers to is used.
(def (skip-doctype (s : scanner))
  (let next ((open 1))
    (cond ((= open 0))
          ((at-end? s) (reject s "expected the end of the DOCTYPE"))
          ((accept s "<!--") (take-until s "-->") (next open))
          ((accept s "<?") (take-until s "?>") (next open))
          ((accept s "\"") (take-until s "\"") (next open))
          ((accept s "'") (take-until s "'") (next open))
          ((accept s "<") (next (+ open 1)))
          ((accept s ">") (next (- open 1)))
          (else (set! s.at (+ s.at 1)) (next open)))))
