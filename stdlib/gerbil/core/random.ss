;; Random numbers. A new source, like the default one, always starts in the same state.
prelude: :gerbil/core/base
(import ./numeric-vectors)
(export default-random-source make-random-source random-source? random-source-state-ref
        random-source-state-set! random-source-randomize! random-source-pseudo-randomize!
        random-integer random-real random-u8vector random-source-make-integers
        random-source-make-reals random-source-make-u8vectors
        random-f64vector random-source-make-f64vectors
        (rename: random-u8vector random-bytes)
        (rename: random-source-make-u8vectors random-source-make-bytes))

(define-record-type random-source
  (%make-source state)
  random-source?
  (state %state %set-state!))

(def (make-random-source) (%make-source (%seeded-state 0 0)))
(def default-random-source (make-random-source))

(def (random-source-randomize! source) (%set-state! source (%unpredictable-state)))

(def (random-source-pseudo-randomize! source (i : :integer) (j : :integer))
  (let ((prime (- (arithmetic-shift 1 60) 93)))
    (%set-state! source (%seeded-state (modulo i prime) (modulo j prime)))))

(def (random-source-state-ref source) (list->vector (u8vector->list (%state source))))

;; A state of zeros would give nothing but zeros.
(def (random-source-state-set! source (state : :vector))
  (let ((size (bytevector-length (%state source)))
        (bytes (%list->bytevector (vector->list state))))
    (if (and (= (vector-length state) size) (not (equal? bytes (make-bytevector size 0))))
        (%set-state! source bytes)
        (%fail "expected the state of a random source, but got" (list state)))))

(def (%random-flonums state (size : :natural))
  (let ((flonums (make-f64vector size)))
    (do ((i 0 (+ i 1))) ((= i size) flonums)
      (f64vector-set! flonums i (%random-real state)))))

(def (random-f64vector size) (%random-flonums (%state default-random-source) size))
(def (random-integer (limit : :integer)) (%random-integer (%state default-random-source) limit))
(def (random-real) (%random-real (%state default-random-source)))
(def (random-u8vector (size : :natural)) (%random-bytes (%state default-random-source) size))

(defrule (%drawing source (parameter ...) draw)
  (begin
    (%state source)
    (lambda (parameter ...) (draw (%state source) parameter ...))))

(def (random-source-make-integers source) (%drawing source (limit) %random-integer))
(def (random-source-make-reals source (precision : :real := 0)) (%drawing source () %random-real))
(def (random-source-make-u8vectors source) (%drawing source (size) %random-bytes))
(def (random-source-make-f64vectors source (precision : :real := 0))
  (%drawing source (size) %random-flonums))
