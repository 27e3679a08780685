;; Searching, joining and encoding strings.
prelude: :gerbil/core/base
(export #t (rename: string-set! string-ref-set!))

(def max-char-code #x10ffff)

;; A string of so many copies of a character.
(def (make-string (size : :natural) (fill : :char := #\nul)) (%make-string size fill))
;; Whether it has no characters.
(def (string-empty? (s : :string)) (eq? (string-length s) 0))

;; Stores a character in a range.
(def (substring-fill! (s : :string) (start : :natural) (end : :natural) (fill : :char))
  (%string-fill! s fill start end))

;; Copies a range of `from` into `to`, from the index `at` on.
(def (substring-move! (from : :string) (start : :natural) (end : :natural)
                      (to : :string) (at : :natural))
  (%string-copy! to at from start end))

;; A copy with another character at an index.
(def (string-set (s : :string) index (c : :char))
  (let ((copy (string-copy s)))
    (string-set! copy index c)
    copy))

;; Exchanges the characters at two indexes.
(def (string-swap! (s : :string) i j)
  (let ((a (string-ref s i)) (b (string-ref s j)))
    (string-set! s i b)
    (string-set! s j a)))

;; The strings, with a character or a string between them.
(def (string-join (strings : :list) separator)
  (%string-join strings (if (char? separator) (string separator) separator)))

;; The strings, with the separator between them.
(def (string-concatenate (strings : :list) (separator : :string := ""))
  (%string-join strings separator))

(def (%not-a-criterion v) (%fail "expected a character or a predicate, but got" (list v)))

;; The index of the first character that is the criterion or passes it, or #f. Searches from `start`
;; up to `end`, which is excluded.
(def (string-index (s : :string) criterion (start : :natural := 0) (end #f))
  (let ((end (or end (string-length s))))
    (cond ((not (and (%fixnum? end) (<= end (string-length s))))
           (%fail "expected an end within the string, but got" (list end)))
          ((char? criterion) (and (< start end) (%string-index s criterion start end)))
          ((procedure? criterion)
           (let loop ((i start))
             (and (< i end) (if (criterion (string-ref s i)) i (loop (+ i 1))))))
          (else (%not-a-criterion criterion)))))

;; The index of the last character that is the criterion or passes it, or #f. Searches from `start`
;; down to `end`, which is included.
(def (string-rindex (s : :string) criterion (start #f) (end : :natural := 0))
  (let ((start (or start (- (string-length s) 1))))
    (cond ((not (and (%fixnum? start) (< start (string-length s))))
           (%fail "expected a start within the string, but got" (list start)))
          ((char? criterion) (and (>= start end) (%string-last-index s criterion end (+ start 1))))
          ((procedure? criterion)
           (let loop ((i start))
             (and (>= i end) (if (criterion (string-ref s i)) i (loop (- i 1))))))
          (else (%not-a-criterion criterion)))))

(def (%folded s) (string-map char-foldcase s))

;; The part of a string that the first two of some optional bounds select.
(def (%bounded s bounds)
  (apply string-copy s (if (> (length bounds) 2) (take bounds 2) bounds)))

;; At most `size` characters of a range, from its `start` or from its `end`.
(def (%edge side size (s : :string) (start : :natural := 0) (end : :natural := (string-length s)))
  (cond ((not (<= start end (string-length s)))
         (%fail-as 'range "expected a range within the string, but got" (list start end)))
        ((eq? side 'start) (substring s start (min end (+ start size))))
        (else (substring s (max start (- end size)) end))))

;; Calls `f` on two strings, each cut to the start and end that `bounds` may have for it. What `f`
;; cannot reach of `b` is not copied.
(def (%on-ranges f side a b bounds)
  (let ((a (%bounded a bounds)))
    (f a (apply %edge side (string-length a) b (list-tail bounds (min 2 (length bounds)))))))

(defrule (%define-comparison (name name-ci side a b) body)
  (begin
    (def name
      (case-lambda
        (((a : :string) (b : :string)) body)
        (((a : :string) (b : :string) . bounds) (%on-ranges (lambda (a b) body) 'side a b bounds))))
    (def (name-ci (a : :string) (b : :string) . bounds)
      (%on-ranges (lambda (a b) (name (%folded a) (%folded b))) 'side a b bounds))))

;; How many characters the two have in common at their starts. The bounds are a range of each.
(%define-comparison (string-prefix-length string-prefix-length-ci start a b) (%common-prefix a b))

;; How many characters the two have in common at their ends. The bounds are a range of each.
(%define-comparison (string-suffix-length string-suffix-length-ci end a b) (%common-suffix a b))

;; Whether `b` starts with `a`. The bounds are a range of each.
(%define-comparison (string-prefix? string-prefix-ci? start a b)
  (eq? (%common-prefix a b) (string-length a)))

;; Whether `b` ends with `a`. The bounds are a range of each.
(%define-comparison (string-suffix? string-suffix-ci? end a b)
  (eq? (%common-suffix a b) (string-length a)))

;; The index at which the part first occurs, or #f.
(def (string-contains (s : :string) (part : :string) (start : :natural := 0)
                      (end : :natural := (string-length s)) . bounds)
  (%string-search s (if (null? bounds) part (apply string-copy part bounds)) start end))

;; As `string-contains`, in either case.
(def (string-contains-ci (s : :string) (part : :string) (start : :natural := 0)
                         (end : :natural := (string-length s)) . bounds)
  (let (part (%folded (apply string-copy part bounds)))
    ;; Ever longer stretches are folded, so that an early match in a long text costs little.
    (let search ((size (+ 64 (string-length part))))
      (let (found (string-contains (%folded (%edge 'start size s start end)) part))
        (cond (found (+ start found))
              ((< (+ start size) end) (search (* 4 size)))
              (else #f))))))

;; As `string->bytes`, for a range.
(def (substring->bytes (s : :string) (start : :natural) (end : :natural)
                       (encoding : :symbol := 'UTF-8))
  (if (eq? encoding 'UTF-8)
      (%string->utf8 s start end)
      (%encode-text (substring s start end) encoding)))

;; The text in UTF-8, or in an encoding such as `ISO-8859-1` or `UTF-16LE`.
(def (string->bytes (s : :string) (encoding : :symbol := 'UTF-8))
  (if (eq? encoding 'UTF-8) (string->utf8 s) (%encode-text s encoding)))

;; The reverse of `string->bytes`.
(def (bytes->string (bytes : :bytevector) (encoding : :symbol := 'UTF-8))
  (if (eq? encoding 'UTF-8) (utf8->string bytes) (%decode-text bytes encoding)))
