;; Comparing by a procedure that the caller chose.
;; For the library's own use.
(export precedes?)

;; The usual orders of numbers need no call.
(defrule (precedes? less? first second)
  (let ((a first) (b second))
    (cond ((eq? less? <) (< a b))
          ((eq? less? >) (> a b))
          (else (less? a b)))))
