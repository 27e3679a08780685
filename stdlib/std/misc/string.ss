;; Trimming, replacing and making strings.
(import ../format)
(export string-split-prefix string-trim-prefix string-split-suffix string-trim-suffix
        string-split-eol string-trim-eol string-subst string-substitute-char
        string-substitute-char-if string-whitespace? random-string str str-format
        +cr+ +lf+ +crlf+ as-string<?)

(def +cr+ "\r")
(def +lf+ "\n")
(def +crlf+ "\r\n")

;; Two results: the rest of the text, and the prefix, or "" if the text does not start with it.
(def (string-split-prefix (prefix : :string) (text : :string))
  (if (string-prefix? prefix text)
    (values (substring text (string-length prefix) (string-length text)) prefix)
    (values text "")))

;; Two results: the rest of the text, and the suffix, or "" if the text does not end with it.
(def (string-split-suffix (suffix : :string) (text : :string))
  (if (string-suffix? suffix text)
    (values (substring text 0 (- (string-length text) (string-length suffix))) suffix)
    (values text "")))

;; Two results: the rest of the text, and its line ending or "".
(def (string-split-eol (text : :string))
  (string-split-suffix (or (find (cut string-suffix? <> text) [+crlf+ +lf+]) +cr+) text))

(defrule (rest-of split) (let ((values rest _) split) rest))

;; The text without the prefix, if it has that.
(def (string-trim-prefix (prefix : :string) (text : :string))
  (rest-of (string-split-prefix prefix text)))

;; The text without the suffix, if it has that.
(def (string-trim-suffix (suffix : :string) (text : :string))
  (rest-of (string-split-suffix suffix text)))

;; The text without its line ending.
(def (string-trim-eol (text : :string)) (rest-of (string-split-eol text)))

;; Replaces the first `count` occurrences of `old`, or all. An empty one lies around each character.
(def (string-subst (text : :string) (old : :string) (new : :string) count: (count :? :fixnum := #f))
  => :string
  (def size (string-length text))
  (let next ((start 0) (from 0) (done 0) (parts []))
    (let (at (and (<= from size) (or (not count) (< done count)) (string-contains text old from)))
      (if at
        (let (end (+ at (string-length old)))
          (next end (max end (+ at 1)) (+ done 1) (cons (substring text start at) parts)))
        (string-join (reverse! (cons (substring text start size) parts)) new)))))

;; Replaces each character that passes the test.
(def (string-substitute-char-if (text : :string) (new : :char) (replace? : :procedure)
                                start: (start #f) end: (end #f) from-end: (from-end? #f)
                                count: (count #f) in-place: (in-place? #f))
  (let ((result (if in-place? text (string-copy text)))
        (start (or start 0))
        (end (or end (string-length text)))
        (step (if from-end? -1 1)))
    (let next ((i (if from-end? (- end 1) start)) (left (or count end)))
      (cond ((not (and (<= start i) (< i end) (> left 0))) result)
            ((replace? (string-ref text i)) (string-set! result i new) (next (+ i step) (- left 1)))
            (else (next (+ i step) left))))))

;; Replaces each character for which `(test old (key character))` holds.
(def (string-substitute-char (text : :string) new old test: (test #f) test-not: (test-not #f)
                             key: (key #f) start: (start #f) end: (end #f) from-end: (from-end? #f)
                             count: (count #f) in-place: (in-place? #f))
  (def (replace? c)
    (let (c (if key (key c) c))
      (cond (test (test old c)) (test-not (not (test-not old c))) (else (equal? old c)))))
  (string-substitute-char-if text new replace? start: start end: end from-end: from-end?
                             count: count in-place: in-place?))

;; Whether it has nothing else.
(def (string-whitespace? (text : :string))
  (not (string-index text (lambda (c) (not (char-whitespace? c))))))

(def word-characters "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")

;; Of letters, digits and underscores. It is not fit for secrets.
(def (random-string (size : :fixnum := 10)) => :string
  (string-map (lambda (_) (string-ref word-characters (random-integer 63)))
              (make-string (max size 0))))

;; The directive with which `str` prints a value.
(def (str-format value) => :string
  (cond ((flonum? value) "~f")
        ((or (string? value) (number? value) (symbol? value)) "~a")
        ((or (list? value) (vector? value) (hash-table? value) (not (= (values-count value) 1))
             (method-ref value ':pr))
         "~r")
        (else "~a")))

(def (text-of value)
  (cond ((string? value) value)
        ((fixnum? value) (number->string value))
        (else (format (str-format value) value))))

;; The texts of all the arguments, joined.
(def (str . all) => :string (string-concatenate (map text-of all)))

;; Compares what `as-string` makes of the two.
(def (as-string<? a b) (string<? (as-string a) (as-string b)))
