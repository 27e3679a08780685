;; Macros that the prelude does not have.
(import ./sugar/binding ./sugar/chain ./sugar/checks ./sugar/identifiers ./sugar/methods)
(export ignore-errors awhen if-let when-let let-hash chain is
        defcheck-argument-type check-argument-boolean check-argument-fixnum check-argument-fx>=0
        check-argument-vector check-argument-u8vector check-argument-string check-argument-pair
        check-argument-list check-argument-procedure
        with-id with-id/expr defsyntax/unhygienic syntax-eval syntax-call defsyntax-call
        with-destroy defmethod/alias using-method with-methods with-class-methods with-class-method)
