;; Syntax objects: their content, their places, and errors about them.
prelude: :gerbil/core/base
(import (only-in ./printing read))
(export (rename: stx-e syntax-e) (rename: stx-e AST-e) (rename: stx-source AST-source)
        datum->syntax make-AST stx-wrap-source
        source-location? (rename: source-location? source-location-path?) source-location-path
        read-syntax raise-syntax-error
        stx-null? stx-pair? stx-pair/null? stx-vector? stx-box? stx-boolean? stx-keyword? stx-char?
        stx-number? stx-fixnum? stx-string? stx-datum? stx-false? stx-eq? stx-eqv? stx-equal?)

;; Whether it is a vector that starts with a path and a position.
(def (source-location? object)
  (and (vector? object)
       (>= (vector-length object) 2)
       (string? (vector-ref object 0))
       (%fixnum? (vector-ref object 1))))

;; The path of its file.
(def (source-location-path (location : :vector))
  (vector-ref location 0))

;; The datum as syntax, whose names mean what they would where the context was written.
(def (datum->syntax context datum (source #f) (quote? #t))
  (%datum->syntax context datum source))

;; The datum as syntax, with a place and no context.
(def (make-AST datum source)
  (datum->syntax #f datum source))

;; The syntax with this place, unless it has one.
(def (stx-wrap-source stx source)
  (if source (make-AST stx source) stx))

;; The next datum as syntax, or the end-of-file object.
(def (read-syntax (port (current-input-port)))
  (let (datum (read port))
    (if (eof-object? datum) datum (make-AST datum #f))))

;; Reports an error at the first detail that the user wrote, or else at the form.
(def (raise-syntax-error context message form . details)
  (%raise-syntax-error message (cons form details)))

;; Whether it is the empty list, plain or as syntax.
(def (stx-null? stx) (null? (%unwrap-syntax stx)))
;; Whether it is a pair, plain or as syntax.
(def (stx-pair? stx) (pair? (%unwrap-syntax stx)))
;; Whether it is a pair or the empty list, plain or as syntax.
(def (stx-pair/null? stx) (or (stx-pair? stx) (stx-null? stx)))
;; Whether it is a vector, plain or as syntax.
(def (stx-vector? stx) (vector? (%unwrap-syntax stx)))
;; Whether it is a box, plain or as syntax.
(def (stx-box? stx) (box? (%unwrap-syntax stx)))
;; Whether it is a boolean, plain or as syntax.
(def (stx-boolean? stx) (boolean? (%unwrap-syntax stx)))
;; Whether it is a keyword, plain or as syntax.
(def (stx-keyword? stx) (keyword? (%unwrap-syntax stx)))
;; Whether it is a character, plain or as syntax.
(def (stx-char? stx) (char? (%unwrap-syntax stx)))
;; Whether it is a number, plain or as syntax.
(def (stx-number? stx) (number? (%unwrap-syntax stx)))
;; Whether it is a fixnum, plain or as syntax.
(def (stx-fixnum? stx) (%fixnum? (%unwrap-syntax stx)))
;; Whether it is a string, plain or as syntax.
(def (stx-string? stx) (string? (%unwrap-syntax stx)))
;; Whether it is #f, plain or as syntax.
(def (stx-false? stx) (not (%unwrap-syntax stx)))

;; Whether it is a literal that evaluates to itself.
(def (stx-datum? stx)
  (let (datum (%unwrap-syntax stx))
    (or (number? datum) (string? datum) (keyword? datum) (boolean? datum) (char? datum)
        (null? datum) (vector? datum) (bytevector? datum) (eof-object? datum) (eq? datum #!void))))

;; Whether their contents are eq?.
(def (stx-eq? a b) (eq? (stx-e a) (stx-e b)))
;; Whether their contents are eqv?.
(def (stx-eqv? a b) (eqv? (stx-e a) (stx-e b)))
;; Whether they are equal? as plain data.
(def (stx-equal? a b) (equal? (syntax->datum a) (syntax->datum b)))
