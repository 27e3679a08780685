;; Looping over the generators of SRFI 158.
(import :std/iter/protocol)
(export in-generator)

(def (in-generator (next : :procedure))
  (make-iterator next (lambda (it) (let (item (next)) (if (eof-object? item) iter-end item)))))
