;; The system's clock, in whole seconds and a fraction.
(import ./time ./timeout)
(export (struct-out CoarseTime PreciseTime) current-time-coarse current-time-precise)

(defrule (define-clock (Class seconds fraction per-second) now)
  (begin
    (defstruct (Class ExactTime) (seconds fraction) transparent: #t final: #t)
    (defmethod {abs-timeout Class}
      (lambda (self)
        (with ((Class whole part) self) (seconds->time (+ whole (/ part per-second))))))
    ;; The time now, in seconds since 1970 and their fraction.
    (def (now) => Class
      (let* ((point (current-second)) (whole (floor point)))
        (Class (exact whole) (exact (floor (* (- point whole) per-second))))))))

(define-clock (CoarseTime seconds useconds 1e6) current-time-coarse)
(define-clock (PreciseTime seconds nseconds 1e9) current-time-precise)
