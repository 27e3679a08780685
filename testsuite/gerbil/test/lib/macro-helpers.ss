;; Imported for syntax by macro-library.ss.
(import (for-template ./macro-support))
(export #t)

(def (make-sum operands)
  (with-syntax (((operand ...) operands))
    #'(let (total (+ operand ...)) (decorate total))))

;; Shares the name `seen` with the template of the macro that calls it.
(def (make-reference) #'seen)

(def (own-procedure) 'from-helper)
(def (quoted-call) [(quote-syntax own-procedure)])

(def (classify stx)
  (syntax-case stx (else)
    (else 'otherwise)
    (_ 'something)))
