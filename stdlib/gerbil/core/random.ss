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

;; A new source, in the state that each starts in.
(def (make-random-source) (%make-source (%seeded-state 0 0)))

;; The source of `random-integer` and `random-real`. It is not fit for secrets.
(def default-random-source (make-random-source))

;; Gives it a state that cannot be predicted.
(def (random-source-randomize! source) (%set-state! source (%unpredictable-state)))

;; Gives it the state that the two numbers stand for.
(def (random-source-pseudo-randomize! source (i : :integer) (j : :integer))
  (let ((prime (- (arithmetic-shift 1 60) 93)))
    (%set-state! source (%seeded-state (modulo i prime) (modulo j prime)))))

;; A copy of its state, as a vector.
(def (random-source-state-ref source) (list->vector (u8vector->list (%state source))))

;; Takes a state that `random-source-state-ref` gave.
;;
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

;; So many random flonums between 0 and 1.
(def (random-f64vector size) (%random-flonums (%state default-random-source) size))

;; A random integer from 0 up to the limit, which is excluded.
(def (random-integer (limit : :integer)) (%random-integer (%state default-random-source) limit))

;; A random flonum between 0 and 1.
(def (random-real) (%random-real (%state default-random-source)))

;; So many random bytes, which are not fit for secrets.
(def (random-u8vector (size : :natural)) (%random-bytes (%state default-random-source) size))

(defrule (%drawing source (parameter ...) draw)
  (begin
    (%state source)
    (lambda (parameter ...) (draw (%state source) parameter ...))))

;; A procedure like `random-integer`, on this source.
(def (random-source-make-integers source) (%drawing source (limit) %random-integer))

;; A procedure like `random-real`, on this source.
(def (random-source-make-reals source (precision : :real := 0)) (%drawing source () %random-real))

;; A procedure like `random-u8vector`, on this source.
(def (random-source-make-u8vectors source) (%drawing source (size) %random-bytes))

;; A procedure like `random-f64vector`, on this source.
(def (random-source-make-f64vectors source (precision : :real := 0))
  (%drawing source (size) %random-flonums))
