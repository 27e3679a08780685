;; Vectors, beyond what the primitives give under their own names.
(define-library (jird vectors)
  (export vector make-vector vector->list vector-copy vector-copy! vector-fill! vector-append
          vector-map vector-for-each)
  (import (jird core) (jird syntax) (jird templates))
  (begin
    (define-open-coded vector %vector (lambda items (list->vector items)))

    ;; A vector of so many copies of a value, by default 0.
    (define make-vector
      (case-lambda
        (((size : :natural)) (%make-vector size 0))
        (((size : :natural) fill) (%make-vector size fill))))

    ;; The elements of the whole, or of a range.
    (define vector->list (%ranged ((v : :vector)) (vector-length v) (%vector->list v)))

    ;; A copy of the whole, or of a range.
    (define vector-copy (%ranged ((v : :vector)) (vector-length v) (%vector-copy v)))
    ;; Stores a value in the whole, or in a range.
    (define vector-fill! (%ranged ((v : :vector) fill) (vector-length v) (%vector-fill! v fill)))

    ;; Copies the whole or a range of `from` into `to`, from the index `at` on.
    (define vector-copy!
      (%ranged ((to : :vector) (at : :natural) (from : :vector))
               (vector-length from)
               (%vector-copy! to at from)))

    ;; A new vector with the elements of all.
    (define (vector-append . vectors) (%join-vectors vectors))

    ;; The vector of what `f` gives for the elements, up to the shortest vector.
    (define vector-map
      (%across (:vector vector-length vector-ref)
               (%tabulate (%make-vector 0) vector-set! %vector-copy)))

    ;; Calls `f` on the elements, from the first on, up to the shortest vector.
    (define vector-for-each (%across (:vector vector-length vector-ref) (%visit)))))
