;; Bytevectors, beyond what the primitives give under their own names.
(define-library (jird bytevectors)
  (export bytevector make-bytevector bytevector-copy bytevector-copy! bytevector-append)
  (import (jird core) (jird syntax) (jird templates))
  (begin
    ;; A new bytevector of these bytes.
    (define (bytevector . bytes) (%list->bytevector bytes))

    ;; A bytevector of so many copies of a byte, by default 0.
    (define make-bytevector
      (case-lambda
        (((size : :natural)) (%make-bytevector size 0))
        (((size : :natural) (fill : :byte)) (%make-bytevector size fill))))

    ;; A copy of the whole, or of a range.
    (define bytevector-copy
      (%ranged ((bytes : :bytevector)) (bytevector-length bytes) (%bytevector-copy bytes)))

    ;; Copies the whole or a range of `from` into `to`, from the index `at` on.
    (define bytevector-copy!
      (%ranged ((to : :bytevector) (at : :natural) (from : :bytevector))
               (bytevector-length from)
               (%bytevector-copy! to at from)))

    ;; A new bytevector with the bytes of all.
    (define (bytevector-append . bytevectors) (%join-bytevectors bytevectors))))
