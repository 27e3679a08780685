;; A short way to define several methods of one class.
(export instance)

;; (instance Interface Class ((name parameter ...) body ...) ... [rebind: flag])
;; Binds methods of a class, with the receiver as `self`. In place of the first two operands, (view
;; Interface) and (self Class) also name the receiver.
(defrules instance ()
  ((again Interface Class . methods)
   (identifier? #'Class)
   (again Interface (self Class) . methods))
  ((_ Interface receiver method ... rebind: rebind?)
   (begin (define-method Interface receiver rebind? method) ...))
  ((_ Interface receiver method ...)
   (begin (define-method Interface receiver #f method) ...)))

(defrules define-method ()
  ((again (view Interface) (self Class) rebind? (head body ...))
   (again #t (self Class) rebind? (head (using (view self : Interface) body ...))))
  ((_ unused (self Class) rebind? ((name . parameters) body ...))
   (defmethod {name Class} (lambda (self . parameters) body ...) rebind: rebind?)))
