;; Calls through interfaces: numbers flow down chains of stages that know each other only as views.
(import :std/iter)
(export main)

(interface Sink
  (accept! (n : :fixnum))
  (total))

(defstruct adder (sum) final: #t)
(defmethod {accept! adder} (lambda (self n) (set! self.sum (modulo (+ self.sum n) 1000003))))
(defmethod {total adder} (lambda (self) self.sum))

(defstruct stage ((next : Sink)))
(defmethod {total stage} (lambda (self) (self.next.total)))

(defstruct (scaler stage) (factor) final: #t)
(defmethod {accept! scaler}
  (lambda (self n) (self.next.accept! (bitwise-and (* n self.factor) 65535))))

(defstruct (sieve stage) (mask) final: #t)
(defmethod {accept! sieve}
  (lambda (self n) (unless (= (bitwise-and n self.mask) 0) (self.next.accept! n))))

(defstruct (delta stage) (previous) final: #t)
(defmethod {accept! delta}
  (lambda (self n)
    (let (change (abs (- n self.previous)))
      (set! self.previous n)
      (self.next.accept! change))))

(def (chain seed)
  (for/fold (next (adder 0)) (i (in-range 8))
    (case (modulo (+ seed (* i i)) 3)
      ((0) (scaler next (+ (* 2 i) 3)))
      ((1) (sieve next 63))
      (else (delta next 0)))))

(def (feed! (sink : Sink) count)
  (for (n (in-range count)) (sink.accept! n))
  (sink.total))

(def (main)
  (displayln (for/fold (sum 0) (seed (in-range 10000)) (+ sum (feed! (chain seed) 1000)))))
