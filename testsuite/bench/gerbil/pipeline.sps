;; pipeline.ss with Chez's records, each of which points to a table of its methods.
(import (chezscheme))

(define-record-type methods (fields accept! total) (nongenerative) (sealed #t))
(define-record-type sink (fields methods) (nongenerative))

(define (accept! s n)
  (assert (fixnum? n))
  ((methods-accept! (sink-methods s)) s n))
(define (total s) ((methods-total (sink-methods s)) s))

(define-record-type adder (parent sink) (fields (mutable sum)) (nongenerative) (sealed #t))
(define-record-type stage (parent sink) (fields next) (nongenerative))
(define-record-type scaler (parent stage) (fields factor) (nongenerative) (sealed #t))
(define-record-type sieve (parent stage) (fields mask) (nongenerative) (sealed #t))
(define-record-type delta (parent stage) (fields (mutable previous)) (nongenerative) (sealed #t))

(define adder-methods
  (make-methods (lambda (self n) (adder-sum-set! self (modulo (+ (adder-sum self) n) 1000003)))
                adder-sum))

(define (stage-methods accept!) (make-methods accept! (lambda (self) (total (stage-next self)))))

(define scaler-methods
  (stage-methods
   (lambda (self n) (accept! (stage-next self) (bitwise-and (* n (scaler-factor self)) 65535)))))

(define sieve-methods
  (stage-methods
   (lambda (self n)
     (unless (= (bitwise-and n (sieve-mask self)) 0) (accept! (stage-next self) n)))))

(define delta-methods
  (stage-methods
   (lambda (self n)
     (let ((change (abs (- n (delta-previous self)))))
       (delta-previous-set! self n)
       (accept! (stage-next self) change)))))

(define (chain seed)
  (do ((i 0 (+ i 1))
       (next (make-adder adder-methods 0)
             (case (modulo (+ seed (* i i)) 3)
               ((0) (make-scaler scaler-methods next (+ (* 2 i) 3)))
               ((1) (make-sieve sieve-methods next 63))
               (else (make-delta delta-methods next 0)))))
      ((= i 8) next)))

(define (feed! s count)
  (do ((n 0 (+ n 1))) ((= n count) (total s))
    (accept! s n)))

(do ((seed 0 (+ seed 1)) (sum 0 (+ sum (feed! (chain seed) 1000))))
    ((= seed 10000) (printf "~a\n" sum)))
