;; The procedures of SRFI 13 that order and hash strings.
;; For the library's own use.
(import ./ranges (prefix-in (only-in :gerbil/core string-hash) prelude-))
(export string-compare string-compare-ci string= string< string> string<= string>= string<>
        string-ci= string-ci< string-ci> string-ci<= string-ci>= string-ci<>
        string-hash string-hash-ci)

(def (folded text) (string-map char-foldcase text))

;; Calls `compare` on the parts of two strings that the bounds select, and on the first's start.
(def (on-parts compare (a : :string) (b : :string)
               (start-a 0) (end-a (string-length a)) (start-b 0) (end-b (string-length b)))
  (compare (substring a start-a end-a) (substring b start-b end-b) start-a))

(def (different? a b) (not (string=? a b)))

(defrule (define-orders (name name-ci holds?) ...)
  (begin
    (begin
      ;; Compares two strings as the name says. The bounds are a range of each.
      (def* name
        ((a b) (holds? a b))
        ((a b . bounds) (apply on-parts (lambda (a b _) (holds? a b)) a b bounds)))
      ;; Compares two strings as the name says, in either case. The bounds are a range of each.
      (def (name-ci a b . bounds) (apply name (folded a) (folded b) bounds)))
    ...))

(define-orders
  (string= string-ci= string=?) (string<> string-ci<> different?)
  (string< string-ci< string<?) (string<= string-ci<= string<=?)
  (string> string-ci> string>?) (string>= string-ci>= string>=?))

;; Calls one of the three procedures on the first index of `a` at which the strings differ.
(def (string-compare a b (less : :procedure) (same : :procedure) (greater : :procedure) . bounds)
  (def (compare a b start)
    ((cond ((string<? a b) less) ((string=? a b) same) (else greater))
     (+ start (string-prefix-length a b))))
  (apply on-parts compare a b bounds))

;; As `string-compare`, in either case.
(def (string-compare-ci a b less same greater . bounds)
  (apply string-compare (folded a) (folded b) less same greater bounds))

;; A hash of a range of the text, which is below the bound unless that is 0.
(def-ranged (string-hash (text : :string) (bound : :integer := 0)) (text start end)
  (let (hash (prelude-string-hash
              (if (= (- end start) (string-length text)) text (substring text start end))))
    (if (= bound 0) hash (modulo hash bound))))

;; As `string-hash`, in either case.
(def (string-hash-ci text . options) (apply string-hash (folded text) options))
