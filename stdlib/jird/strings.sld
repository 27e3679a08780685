;; Strings and symbols, beyond what the primitives give under their own names.
(define-library (jird strings)
  (export string make-string string-append string-copy string-copy! string-fill!
          string->list string->vector vector->string string->utf8 utf8->string
          string-map string-for-each symbol=?
          string=? string<? string>? string<=? string>=?
          string-ci=? string-ci<? string-ci>? string-ci<=? string-ci>=?)
  (import (jird core) (jird syntax) (jird numbers) (jird templates))
  (begin
    ;; A new string of these characters.
    (define string
      (case-lambda
        (((c : :char)) (%make-string 1 c))
        (chars (list->string chars))))

    ;; A string of so many copies of a character, by default a space.
    (define make-string
      (case-lambda
        (((size : :natural)) (%make-string size #\space))
        (((size : :natural) (fill : :char)) (%make-string size fill))))

    ;; A new string with the characters of all.
    (define (string-append . strings) (%join-strings strings))

    ;; A copy of the whole, or of a range.
    (define string-copy (%ranged ((s : :string)) (string-length s) (substring s)))
    ;; The characters of the whole, or of a range.
    (define string->list (%ranged ((s : :string)) (string-length s) (%string->list s)))
    ;; A vector of the characters of the whole, or of a range.
    (define string->vector (%ranged ((s : :string)) (string-length s) (%string->vector s)))
    ;; The UTF-8 of the whole, or of a range.
    (define string->utf8 (%ranged ((s : :string)) (string-length s) (%string->utf8 s)))
    ;; A string of the characters in the whole, or in a range.
    (define vector->string (%ranged ((v : :vector)) (vector-length v) (%vector->string v)))

    ;; The text that the bytes encode. It is an error if they are ill-formed.
    (define utf8->string
      (%ranged ((bytes : :bytevector)) (bytevector-length bytes) (%utf8->string bytes)))

    ;; Stores a character in the whole, or in a range.
    (define string-fill!
      (%ranged ((s : :string) (fill : :char)) (string-length s) (%string-fill! s fill)))

    ;; Copies the whole or a range of `from` into `to`, from the index `at` on.
    (define string-copy!
      (%ranged ((to : :string) (at : :natural) (from : :string))
               (string-length from)
               (%string-copy! to at from)))

    ;; The string of what `f` gives for the characters, up to the shortest string.
    (define string-map
      (%across (:string string-length string-ref)
               (%tabulate (%make-string #\space) string-set! substring)))

    ;; Calls `f` on the characters, from the first on, up to the shortest string.
    (define string-for-each (%across (:string string-length string-ref) (%visit)))

    (define-syntax %ordering
      (syntax-rules ()
        ((_ order test) (%comparison :string (lambda (a b) (test (order a b) 0))))))

    (define-open-coded string=? %string=? (%comparison :string %string=?))

    ;; Whether each string comes before the next, by the codes of their characters.
    (define string<? (%ordering %string-order <))
    ;; Whether each string comes after the next.
    (define string>? (%ordering %string-order >))
    ;; Whether no string comes after the next.
    (define string<=? (%ordering %string-order <=))
    ;; Whether no string comes before the next.
    (define string>=? (%ordering %string-order >=))

    ;; As `string=?`, in either case.
    (define string-ci=? (%ordering %folded-string-order =))
    ;; As `string<?`, in either case.
    (define string-ci<? (%ordering %folded-string-order <))
    ;; As `string>?`, in either case.
    (define string-ci>? (%ordering %folded-string-order >))
    ;; As `string<=?`, in either case.
    (define string-ci<=? (%ordering %folded-string-order <=))
    ;; As `string>=?`, in either case.
    (define string-ci>=? (%ordering %folded-string-order >=))

    (define-open-coded symbol=? %symbol=? (%comparison :symbol %symbol=?))))
