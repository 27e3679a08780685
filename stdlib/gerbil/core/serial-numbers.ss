;; The numbers that identify objects, in hashes and in print.
prelude: :gerbil/core/base
(export %numbering object->serial-number serial-number->object)

;; Weak tables from objects to numbers and back, and the latest number.
(define %numbering (vector (%make-table 0 1 0) (%make-table 0 2 0) 0))

;; A number that no other object has.
(define (object->serial-number object) (%serial-number object %numbering))

;; The object with that serial number, or else the default.
(define serial-number->object
  (case-lambda
    ((number) (serial-number->object number (%absent)))
    (((number : :natural) default)
     (let ((object (%table-ref (vector-ref %numbering 1) number 0 default)))
       (if (eq? object (%absent))
         (%fail "no object has the serial number" (%list number))
         object)))))
