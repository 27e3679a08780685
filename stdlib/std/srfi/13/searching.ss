;; The procedures of SRFI 13 that look for characters.
;; For the library's own use.
(import ./ranges (prefix-in (only-in :gerbil/core string-index) prelude-))
(export string-index string-index-right string-skip string-skip-right string-count string-every
        string-any string-trim string-trim-right string-trim-both string-tokenize string-filter
        string-delete)

;; These give the index of the first and of the last character for which `(test c)` is `wanted?`.
(def (first-index text test wanted? start end)
  (let search ((i start))
    (and (< i end) (if (eq? (not (test (string-ref text i))) wanted?) (search (+ i 1)) i))))

(def (last-index text test wanted? start end)
  (let search ((i (- end 1)))
    (and (>= i start) (if (eq? (not (test (string-ref text i))) wanted?) (search (- i 1)) i))))

;; The index of the first character that fits a character, a set or a predicate, or #f.
(def-ranged (string-index (text : :string) criterion) (text start end)
  (prelude-string-index text (if (char? criterion) criterion (matcher criterion)) start end))

;; The index of the last character that fits, or #f.
(def-ranged (string-index-right (text : :string) criterion) (text start end)
  (last-index text (matcher criterion) #t start end))

;; The index of the first character that does not fit, or #f.
(def-ranged (string-skip (text : :string) criterion) (text start end)
  (first-index text (matcher criterion) #f start end))

;; The index of the last character that does not fit, or #f.
(def-ranged (string-skip-right (text : :string) criterion) (text start end)
  (last-index text (matcher criterion) #f start end))

;; How many characters fit.
(def-ranged (string-count (text : :string) criterion) (text start end)
  (let (test (matcher criterion))
    (do ((i start (+ i 1)) (count 0 (if (test (string-ref text i)) (+ count 1) count)))
        ((= i end) count))))

;; What the criterion gives for the last character of a range, unless it gives #f before.
(def-ranged (string-every criterion (text : :string)) (text start end)
  (let (test (matcher criterion))
    (do ((i start (+ i 1)) (result #t (test (string-ref text i))))
        ((or (not result) (= i end)) result))))

;; The first true value that the criterion gives for the characters of a range, or #f.
(def-ranged (string-any criterion (text : :string)) (text start end)
  (let (test (matcher criterion))
    (do ((i start (+ i 1)) (result #f (test (string-ref text i))))
        ((or result (= i end)) result))))

(def (trimmed text criterion left? right? start end)
  (let* ((test (matcher criterion))
         (start (if left? (or (first-index text test #f start end) end) start))
         (last (if right? (last-index text test #f start end) (- end 1))))
    (substring text start (if last (+ last 1) start))))

;; The text without the characters at its start that fit.
(def-ranged (string-trim (text : :string) (criterion char-whitespace?)) (text start end)
  (trimmed text criterion #t #f start end))

;; The text without the characters at its end that fit.
(def-ranged (string-trim-right (text : :string) (criterion char-whitespace?)) (text start end)
  (trimmed text criterion #f #t start end))

;; The text without the characters at either end that fit.
(def-ranged (string-trim-both (text : :string) (criterion char-whitespace?)) (text start end)
  (trimmed text criterion #t #t start end))

;; The longest runs of characters that fit the criterion.
(def-ranged (string-tokenize (text : :string) (criterion char-set:graphic)) (text start end)
  (let (test (matcher criterion))
    (let next ((end end) (tokens []))
      (let (last (last-index text test #t start end))
        (if last
          (let (first (+ (or (last-index text test #f start last) (- start 1)) 1))
            (next first (cons (substring text first (+ last 1)) tokens)))
          tokens)))))

(def-ranged (selection wanted? criterion (text : :string)) (text start end)
  (let ((test (matcher criterion)) (kept (make-string (- end start))))
    (let next ((i start) (count 0))
      (cond ((= i end) (substring kept 0 count))
            ((eq? (not (test (string-ref text i))) wanted?) (next (+ i 1) count))
            (else (string-set! kept count (string-ref text i)) (next (+ i 1) (+ count 1)))))))

;; The SRFI's text and its implementations disagree on which comes first, so either may.
(def (select wanted? a b range)
  (if (string? a) (apply selection wanted? b a range) (apply selection wanted? a b range)))

;; The characters that fit. The two first arguments may come in either order.
(def (string-filter criterion text . range) (select #t criterion text range))

;; The characters that do not fit. The two first arguments may come in either order.
(def (string-delete criterion text . range) (select #f criterion text range))
