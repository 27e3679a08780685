;; Constant functions, special objects, and several results as one value.
prelude: :gerbil/core/base
(export #t (rename: call-with-values call/values))

;; Ignores its arguments, and gives `#!void`.
(define-open-coded void %void (case-lambda (() #!void) (ignored #!void)))

;; Ignores its arguments, and gives #t.
(def (true . ignored) #t)

;; Ignores its arguments, and gives #f.
(def (false . ignored) #f)
;; Its argument.
(def (identity v) v)

;; A procedure that calls the last one first, and passes the results of each to the one before.
(def compose
  (case-lambda
    (() values)
    (((f : :procedure)) f)
    (((f : :procedure) (g : :procedure))
     (case-lambda
       ((v) (%apply-values f (g v)))
       (arguments (%apply-values f (%apply g arguments)))))
    ((f g . more) (compose f (%apply compose (cons g more))))))

;; Whether it is `#!void`.
(def (void? v) (eq? v #!void))

;; Whether it is #t itself.
(def (true? v) (eq? v #t))
;; Whether it is `#!key`.
(def (dssl-key-object? v) (eq? v '#!key))
;; Whether it is `#!rest`.
(def (dssl-rest-object? v) (eq? v '#!rest))
;; Whether it is `#!optional`.
(def (dssl-optional-object? v) (eq? v '#!optional))

;; Whether it is `#!key`, `#!rest` or `#!optional`.
(def (dssl-object? v) (or (dssl-key-object? v) (dssl-rest-object? v) (dssl-optional-object? v)))

;; Stands for an optional argument that was not given.
(def absent-obj (%absent))

;; A second such marker, which is never confused with `absent-obj`.
(def absent-value '#(#!void))

;; Whether it is a fixnum, a character or a constant such as #f, and so is not in the heap.
(def (immediate? v)
  (or (%fixnum? v) (char? v) (boolean? v) (null? v) (void? v) (eof-object? v) (dssl-object? v)
      (eq? v absent-obj) (eq? v '#!unbound)))

;; The results in one object, as a variable gets them from `values`, as a list.
(def (values->list results) (%apply-values list results))

;; How many results the object holds. Any other value is one.
(def (values-count results) (%values-count results))

;; The result at an index.
(def (values-ref results (index : :natural))
  (if (%values? results) (list-ref (values->list results) index) results))

;; Whether it holds no result or several.
(def (##values? v) (%values? v))
;; As `values-count`.
(def (##values-length results) (values-count results))
