;; Symbols and keywords, and names made of pieces.
prelude: :gerbil/core/base
(export gensym symbolic? interned-symbol? interned-keyword? uninterned-symbol? uninterned-keyword?
        symbol->keyword keyword->symbol make-symbol make-keyword as-string display-as-string)

;; Whether it is a symbol or a keyword.
(define (symbolic? object) (or (symbol? object) (keyword? object)))
;; Whether it is a symbol that `string->symbol` gives for its name.
(define (interned-symbol? object) (and (symbol? object) (%interned? object)))
;; Whether it is a keyword that `string->keyword` gives for its name.
(define (interned-keyword? object) (and (keyword? object) (%interned? object)))
;; Whether it is a symbol that no name leads to, as those of `gensym` are.
(define (uninterned-symbol? object) (and (symbol? object) (not (%interned? object))))
;; Whether it is a keyword that no name leads to.
(define (uninterned-keyword? object) (and (keyword? object) (not (%interned? object))))

;; The keyword with the same name.
(define (symbol->keyword (symbol : :symbol))
  (let ((name (symbol->string symbol)))
    (if (%interned? symbol) (string->keyword name) (string->uninterned-keyword name))))

;; The symbol with the same name.
(define (keyword->symbol (keyword : :keyword))
  (let ((name (keyword->string keyword)))
    (if (%interned? keyword) (string->symbol name) (string->uninterned-symbol name))))

(define gensym-count 0)

;; A new symbol that is eq? to no other.
(define gensym
  (case-lambda
    (() (gensym 'g))
    (((prefix : :symbol))
     (set! gensym-count (+ gensym-count 1))
     (string->uninterned-symbol
      (string-append (symbol->string prefix) (number->string gensym-count))))))

;; Puts the strings that a piece stands for in front of `texts`, the last one first.
(define (%add-texts piece texts)
  (cond ((string? piece) (cons piece texts))
        ((symbol? piece) (cons (symbol->string piece) texts))
        ((keyword? piece) (cons (keyword->string piece) texts))
        ((number? piece) (cons (number->string piece) texts))
        ((char? piece) (cons (string piece) texts))
        ((pair? piece) (%add-texts (cdr piece) (%add-texts (car piece) texts)))
        ((vector? piece) (%add-texts (vector->list piece) texts))
        ((or (null? piece) (boolean? piece) (eof-object? piece) (eq? piece #!void)) texts)
        (else (%fail "cannot make a string of" (%list piece)))))

(define (%join-pieces pieces)
  (let ((texts (%add-texts pieces '())))
    (if (and (pair? texts) (null? (cdr texts)))
      (car texts)
      (apply string-append (reverse texts)))))

;; Joins strings, symbols, keywords, numbers and characters, also inside lists and vectors.
(define (as-string . pieces) (%join-pieces pieces))

;; The symbol whose name `as-string` makes of the pieces.
(define (make-symbol . pieces) (string->symbol (%join-pieces pieces)))

;; The keyword whose name `as-string` makes of the pieces.
(define (make-keyword . pieces) (string->keyword (%join-pieces pieces)))

;; Writes what `as-string` makes of the piece.
(define (display-as-string piece (port : :port)) (write-string (%join-pieces piece) port))
