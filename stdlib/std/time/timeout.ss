;; Timeouts, and the deadlines that they stand for.
(import ./time)
(export (struct-out IOTimeout) !NoTimeout (interface-out AbsTimeout) timeout? timeout->deadline
        timeout->abs-timeout)

;; Its method gives #f for never, or the deadline, in seconds since 1970 or as a time.
(interface AbsTimeout
  (abs-timeout))

;; Wraps any other timeout.
(defstruct IOTimeout (t) transparent: #t final: #t)

;; The timeout that never passes.
(def !NoTimeout (IOTimeout #f))

;; The usual kinds need no cast.
(def (deadline-of timeout)
  (cond ((not timeout) #f)
        ((real? timeout) (+ (current-second) (inexact timeout)))
        ((time? timeout) (time->seconds timeout))
        ((IOTimeout? timeout) (deadline-of (IOTimeout-t timeout)))
        ((InexactTime? timeout) (InexactTime-time timeout))
        (else (let (deadline (AbsTimeout-abs-timeout timeout))
                (if (time? deadline) (time->seconds deadline) deadline)))))

(defmethod {abs-timeout IOTimeout} deadline-of)
(defmethod {abs-timeout InexactTime} deadline-of)
(defmethod {abs-timeout :real} deadline-of)
(defmethod {abs-timeout :time} deadline-of)

;; Whether it is #f, seconds from now, a time, or another object with `abs-timeout`.
(def (timeout? object) => :boolean (or (not object) (is-AbsTimeout? object)))

;; A timeout that no longer counts from the moment of its use.
(def (timeout->deadline timeout) => IOTimeout
  (let (deadline (deadline-of timeout))
    (if deadline (IOTimeout (InexactTime deadline)) !NoTimeout)))

;; Gives `value` the deadline in seconds since 1970. Without one, the result is `none`.
(def (timeout->abs-timeout timeout (none #!void) value: (value : :procedure := identity))
  (cond ((deadline-of timeout) => value)
        ((void? none) absent-obj)
        (else none)))
