;; The language of a `begin-foreign`: the prelude, with Gambit's forms and those of `begin-ffi`.
;; For the library's own use.
(import (only-in :jird/gerbil %gambit-define %gambit-lambda %gambit-include %redefine-syntax
                 %namespace %c-declare %c-initialize %c-lambda-form %c-code %c-define-type %c-define
                 %define-const %define-const* %define-c-struct %meta-info %foreign-errno)
        (for-syntax (only-in :jird/gerbil %gambit-lambda))
        :gerbil/core)
(export (except-out (import: :gerbil/core) define lambda include begin-foreign)
        (rename: %gambit-define define) (rename: %gambit-lambda lambda)
        (rename: %gambit-include include) (rename: %gambit-include ##include)
        (rename: %namespace namespace) (rename: %namespace ##namespace)
        (rename: %c-declare c-declare) (rename: %c-initialize c-initialize)
        (rename: %c-lambda-form c-lambda) (rename: %c-code ##c-code)
        (rename: %c-define-type c-define-type) (rename: %c-define c-define)
        (rename: %define-const define-const) (rename: %define-const* define-const*)
        (rename: %define-c-struct define-c-struct) (rename: %meta-info ##meta-info)
        (rename: declare ##declare) (rename: define-macro ##define-macro)
        define-macro define-c-lambda define-guard define-with-errno)

;; The macro maps data to data, and what it gives is read as if it had been written in its place.
(defrules define-macro ()
  ((recur (name . parameters) body ...) (recur name (%gambit-lambda parameters body ...)))
  ((_ name procedure)
   (%redefine-syntax name
     (let (transform procedure)
       (lambda (use)
         (datum->syntax (stx-car use) (apply transform (syntax->datum (stx-cdr use)))
                        (stx-source use)))))))

(defrules define-c-lambda ()
  ((recur name parameters result) (recur name parameters result name))
  ((recur name parameters result #f) (recur name parameters result name))
  ((_ name parameters result code) (%gambit-define name (%c-lambda-form parameters result code))))

(defrule (define-guard feature definition)
  (cond-expand (feature definition) (else)))

;; `name` gives minus errno where `procedure` gives a negative result.
(defrule (define-with-errno name procedure (parameter ...))
  (%gambit-define (name parameter ...)
    (let (result (procedure parameter ...))
      (if (negative? result) (fx- (%foreign-errno)) result))))

;; The predicate of `define-c-struct`.
(defrule (tag-test tag)
  (lambda (value)
    (and (foreign? value) (memq 'tag (or (foreign-tags value) '())))))
