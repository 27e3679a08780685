;; SRFI 9: records. A record type is a final struct, so it can have methods and head a pattern.
(export define-record-type)

;; Defines a final struct, with its constructor, predicate, accessors and modifiers.
;;
;; The struct's own name is hidden, and so are the names that are spelled from it. It has the type's
;; spelling, which messages show.
(defrule (define-record-type type (constructor argument ...) predicate (field . procedures) ...)
  (with-id ((record hidden type) (make hidden "make-" type) (record? hidden type "?")
            (record::t hidden type "::t") (type::t type type "::t"))
    (defstruct record (field ...) final: #t)
    (defalias type record)
    (defalias type::t record::t)
    (def predicate record?)
    (def (constructor argument ...)
      (defrules initial (argument ...)
        ((_ argument) argument) ...
        ((_ other) #f))
      (make (initial field) ...))
    (require-field (field ...) argument) ...
    (define-field record field . procedures) ...))

(defrule (require-field (field ...) argument)
  (begin
    (defrules check (field ...)
      ((_ field) (begin)) ...
      ((_ other) (syntax-error "the constructor names a field that the record lacks:" other)))
    (check argument)))

(defrules define-field ()
  ((_ record field accessor)
   (with-id ((modifier accessor accessor "-set!"))
     (define-field record field accessor modifier)))
  ((_ record field accessor modifier)
   (with-id ((get record record "-" field) (set record record "-" field "-set!"))
     (def accessor get)
     (def modifier set))))
