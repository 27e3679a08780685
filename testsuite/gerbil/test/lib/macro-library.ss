;; Macros whose expansions use what this module does not export.
(import (for-syntax ./macro-helpers))
(export sum-of with-seen call-helper classify-clause next-ticket define-getter define-adder
        remember recall (rename: ticket renamed-ticket) (for-syntax twice))

(def tickets 0)
(def (ticket) (set! tickets (+ tickets 1)) tickets)
(def (hidden x) ['hidden x])

(defrule (next-ticket) (ticket))

(defsyntax (sum-of stx) (make-sum (cdr (syntax->list stx))))
(defsyntax (call-helper stx) (quoted-call))
(defsyntax (classify-clause stx) ['quote (classify (stx-car (stx-cdr stx)))])

(defsyntax (with-seen stx)
  (syntax-case stx ()
    ((_ value) (with-syntax ((reference (make-reference))) #'(let (seen value) reference)))))

(begin-syntax
  (def (twice n) (* 2 n))
  (def (private-step n) (+ n 100))
  (def remembered (make-hash-table)))

(defrule (define-getter name value)
  (defsyntax (name stx) #'(hidden value)))

(defrule (define-adder name)
  (defsyntax (name stx)
    (syntax-case stx ()
      ((_ n) (private-step (stx-e #'n))))))

(defsyntax (remember stx)
  (syntax-case stx ()
    ((_ key id)
     (begin (hash-put! remembered (stx-e #'key) (syntax-local-introduce #'id)) #!void))))

(defsyntax (recall stx)
  (syntax-case stx ()
    ((_ key) (syntax-local-introduce (hash-ref remembered (stx-e #'key))))))
