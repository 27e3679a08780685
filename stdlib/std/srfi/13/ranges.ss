;; What the procedures of SRFI 13 share: optional ranges, and criteria for characters.
;; For the library's own use.
(import :std/error)
(export def-ranged check-range matcher)

(def (check-range (text : :string) (start : :fixnum) (end : :fixnum))
  (unless (<= 0 start end (string-length text))
    (raise-bad-argument check-range "a start and an end within the string" start end)))

;; Defines a procedure whose last parameters are an optional start and end in the string `text`.
(defrule (def-ranged (name parameter ...) (text start end) body ...)
  (def (name parameter ... (start : :fixnum := 0) (end : :fixnum := (string-length text)))
    (check-range text start end)
    body ...))

;; A criterion is a character, a set of them, or a predicate.
(def (matcher criterion)
  (cond ((procedure? criterion) criterion)
        ((char? criterion) (lambda (c) (eq? c criterion)))
        ((char-set? criterion) (lambda (c) (char-set-contains? criterion c)))
        (else (raise-bad-argument matcher "a character, a char-set or a predicate" criterion))))
