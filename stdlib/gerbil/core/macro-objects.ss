;; Objects that stand for transformers: those with the method `apply-macro-expander`.
prelude: :gerbil/core/base
(import ./methods ./syntax-objects)
(export #t)

;; A macro as an object, whose slot is its transformer.
(defclass macro-object (macro))

;; A macro that also gets `(set! keyword value)`.
(defclass (setq-macro macro-object) ())

;; A macro that also gets `(set! (keyword operand ...) value)`.
(defclass (setf-macro macro-object) ())

;; A macro that is a pattern of `match`.
(defclass (match-macro macro-object) ())

(defmethod {apply-macro-expander macro-object}
  (lambda (self stx) (core-apply-expander (macro-object-macro self) stx)))

;; Applies a transformer, or the method of an object that stands for one, to syntax.
(def (core-apply-expander expander stx (method 'apply-macro-expander))
  (let (transformer (if (procedure? expander) expander (bound-method-ref expander method)))
    (unless transformer
      (raise-syntax-error #f "not a transformer" stx expander))
    (stx-wrap-source (transformer stx) (stx-source stx))))

;; A `setq-macro` with this transformer.
(def (%setq-macro transformer)
  (make-setq-macro macro: transformer))

;; The procedure with which `object` expands one kind of use, or #f.
(def (%transformer-of object role)
  (let (transformer (bound-method-ref object 'apply-macro-expander))
    (case role
      ((form) transformer)
      ((setq) (and (setq-macro? object) transformer))
      ((setf) (and (setf-macro? object) transformer))
      ((match) (and (match-macro? object) (lambda (stx) (transformer (cons match: stx))))))))
