;; Points in time, and the clocks.
prelude: :gerbil/core/base
(export time? time->seconds seconds->time current-time timeout->time real-time cpu-time
        ##current-time-point time::t (rename: time :time)
        (rename: current-time ##current-time))

;; A point in time.
(defstruct time (point) final: #t print: #t system: #t)

;; The seconds since 1970.
(def (time->seconds (t : time)) t.point)
;; The time so many seconds after the start of 1970.
(def (seconds->time (seconds : :real)) (make-time (inexact seconds)))
;; The time now.
(def (current-time) (make-time (current-second)))
;; The seconds since 1970.
(def (##current-time-point) (current-second))

;; The time at which a timeout ends. A timeout is a time, a number of seconds from now, or #f for
;; never.
(def (timeout->time timeout)
  (cond ((time? timeout) timeout)
        ((real? timeout) (make-time (+ (current-second) timeout)))
        ((not timeout) (make-time +inf.0))
        (else (%fail "expected a time, a real number or #f, but got" (list timeout)))))

(def %start (current-jiffy))

;; The seconds since the program started.
(def (real-time) (/ (inexact (- (current-jiffy) %start)) (jiffies-per-second)))

;; The seconds that the program has computed.
(def (cpu-time)
  (let ((usage (%resource-usage)))
    (+ (vector-ref usage 0) (vector-ref usage 1))))
