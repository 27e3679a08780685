;; Constant functions, special objects, and several results as one value.
prelude: :gerbil/core/base
(export #t (rename: call-with-values call/values))

(define-open-coded void %void (case-lambda (() #!void) (ignored #!void)))
(def (true . ignored) #t)
(def (false . ignored) #f)
(def (identity v) v)

(def compose
  (case-lambda
    (() values)
    (((f : :procedure)) f)
    (((f : :procedure) (g : :procedure))
     (case-lambda
       ((v) (%apply-values f (g v)))
       (arguments (%apply-values f (%apply g arguments)))))
    ((f g . more) (compose f (%apply compose (cons g more))))))

(def (void? v) (eq? v #!void))
(def (true? v) (eq? v #t))
(def (dssl-key-object? v) (eq? v '#!key))
(def (dssl-rest-object? v) (eq? v '#!rest))
(def (dssl-optional-object? v) (eq? v '#!optional))
(def (dssl-object? v) (or (dssl-key-object? v) (dssl-rest-object? v) (dssl-optional-object? v)))

(def absent-obj (%absent))
(def absent-value '#(#!void))

(def (immediate? v)
  (or (%fixnum? v) (char? v) (boolean? v) (null? v) (void? v) (eof-object? v) (dssl-object? v)
      (eq? v absent-obj) (eq? v '#!unbound)))

(def (values->list results) (%apply-values list results))
(def (values-count results) (length (values->list results)))
(def (values-ref results (index : :natural))
  (if (%values? results) (list-ref (values->list results) index) results))
(def (##values? v) (%values? v))
(def (##values-length results) (values-count results))
