;; SRFI 8: binding several results.
(export receive)

;; Binds the parameters to the results of the producer.
(defrule (receive parameters producer body ...)
  (call-with-values (lambda () producer) (lambda parameters body ...)))
