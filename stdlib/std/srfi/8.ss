;; SRFI 8: binding several results.
(export receive)

(defrule (receive parameters producer body ...)
  (call-with-values (lambda () producer) (lambda parameters body ...)))
