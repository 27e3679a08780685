;; Cleanup that runs when a computation ends.
prelude: :gerbil/core/base
(export with-unwind-protect unwind-protect with-unwind-protect! unwind-protect!)

;; Calls the body, and the cleanup however that is left. Entering it again is an error.
(def (with-unwind-protect (body : :procedure) (cleanup : :procedure))
  (def entered? #f)
  (dynamic-wind (lambda ()
                  (when entered? (error "Cannot re-enter unwind protected block"))
                  (set! entered? #t))
                body
                cleanup))

;; Cleans up once: on return, or on a raise before any outer handler runs. An escape skips it.
(def (with-unwind-protect! (body : :procedure) (cleanup : :procedure))
  (def cleaned? #f)
  (def (clean-up)
    (unless cleaned?
      (set! cleaned? #t)
      (cleanup)))
  (def (forward raised)
    (let (site (%site))
      (clean-up)
      (%set-site! site)
      (raise-continuable raised)))
  (let (results (with-exception-handler forward body))
    (clean-up)
    results))

;; Evaluates the body, and the cleanup however that is left.
(defrule (unwind-protect body cleanup more ...)
  (with-unwind-protect (lambda () body) (lambda () cleanup more ...)))

;; As `unwind-protect`, but cleans up before any outer handler runs, and not on an escape.
(defrule (unwind-protect! body cleanup more ...)
  (with-unwind-protect! (lambda () body) (lambda () cleanup more ...)))
