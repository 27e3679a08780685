;; Points in time and durations. The monotonic scale is that of TAI.
;; For the library's own use.
(import :std/error (only-in :jird/gerbil current-second))
(export time-duration time-monotonic time-process time-tai time-thread time-utc
        (except-out (struct-out time) make-time) (rename: checked-time make-time)
        current-time time-resolution copy-time time<=? time<? time=? time>=? time>?
        time-difference add-duration subtract-duration
        time-difference! add-duration! subtract-duration!
        (rename: time-type-set! set-time-type!) (rename: time-second-set! set-time-second!)
        (rename: time-nanosecond-set! set-time-nanosecond!)
        time-utc->time-tai time-utc->time-monotonic time-tai->time-utc time-tai->time-monotonic
        time-monotonic->time-utc time-monotonic->time-tai
        time-utc->time-tai! time-utc->time-monotonic! time-tai->time-utc! time-tai->time-monotonic!
        time-monotonic->time-utc! time-monotonic->time-tai!
        nanoseconds-of time-at converted)

(defrule (define-types name ...) (begin (def name 'name) ...))

;; A type of time.
(define-types time-duration time-monotonic time-process time-tai time-thread time-utc)

(defstruct time (type (nanosecond : :integer) (second : :integer)) transparent: #t final: #t)

;; A time of a type such as `time-utc` or `time-duration`.
(def (checked-time type (nanosecond : :integer) (second : :integer))
  (check-argument (memq type
                        [time-duration time-monotonic time-process time-tai time-thread time-utc])
                  "a type of time" type)
  (make-time type nanosecond second))

;; A time with the same parts, which changes by itself.
(def (copy-time (t : time)) (struct-copy t))

(def (nanoseconds-of (t : time) type)
  (unless (eq? t.type type) (raise-bad-argument time (as-string "a time of the type " type) t))
  (+ (* t.second 1000000000) t.nanosecond))

(def (time-at type nanoseconds)
  (let ((values second nanosecond) (floor/ nanoseconds 1000000000))
    (make-time type nanosecond second)))

;; The second of UTC at which TAI came to be 37, 36, ... 10 seconds ahead.
(def leaps
  '(1483228800 1435708800 1341100800 1230768000 1136073600 915148800 867715200 820454400 773020800
    741484800 709948800 662688000 631152000 567993600 489024000 425865600 394329600 362793600
    315532800 283996800 252460800 220924800 189302400 157766400 126230400 94694400 78796800
    63072000))

(def (lead-of-tai (t : time))
  (let next ((rest leaps) (lead 37))
    (cond ((null? rest) 0)
          ((>= t.second (if (eq? t.type time-utc) (car rest) (+ (car rest) lead))) lead)
          (else (next (cdr rest) (- lead 1))))))

;; From one of the three scales of points in time to another.
(def (converted (t : time) from to)
  (def (behind type) (if (eq? type time-utc) (* (lead-of-tai t) 1000000000) 0))
  (time-at to (+ (nanoseconds-of t from) (behind from) (- (behind to)))))

;; The time now, on the scale of that type.
(def (current-time (type time-utc))
  (def (clock seconds) (* 1000 (exact (round (* seconds 1e6)))))
  (case type
    ((time-utc time-tai time-monotonic)
     (converted (time-at time-utc (clock (current-second))) time-utc type))
    ((time-process time-thread) (time-at type (clock (cpu-time))))
    (else (raise-bad-argument current-time "the type of a clock" type))))

;; In nanoseconds.
(def (time-resolution (type time-utc)) 1000)

(def (span (a : time) b) (- (nanoseconds-of a a.type) (nanoseconds-of b a.type)))

(defrule (define-orders (name holds?) ...) (begin (def (name a b) (holds? (span a b) 0)) ...))

;; Compares two times of one type, as the name says.
(define-orders (time<=? <=) (time<? <) (time=? =) (time>=? >=) (time>? >))

(def (moved (t : time) direction duration)
  (time-at t.type (direction (nanoseconds-of t t.type) (nanoseconds-of duration time-duration))))

(def (overwrite! (t : time) (new : time))
  (struct-instance-init! t new.type new.nanosecond new.second)
  t)

;; Also defines NAME!, which leaves the result in its first argument.
(defrule (def-with-update (name t parameter ...) result)
  (with-id ((name! name name "!"))
    (def (name t parameter ...) result)
    ;; It leaves the result in its first argument.
    (def (name! t parameter ...) (overwrite! t (name t parameter ...)))))

;; The duration from `b` to `a`, which are of one type.
(def-with-update (time-difference a b) (time-at time-duration (span a b)))
;; The time that is later by a duration.
(def-with-update (add-duration t duration) (moved t + duration))
;; The time that is earlier by a duration.
(def-with-update (subtract-duration t duration) (moved t - duration))
;; The same point in time, on the scale of TAI.
(def-with-update (time-utc->time-tai t) (converted t time-utc time-tai))
;; The same point in time, on the monotonic scale.
(def-with-update (time-utc->time-monotonic t) (converted t time-utc time-monotonic))
;; The same point in time, on the scale of UTC.
(def-with-update (time-tai->time-utc t) (converted t time-tai time-utc))
;; The same point in time, on the monotonic scale.
(def-with-update (time-tai->time-monotonic t) (converted t time-tai time-monotonic))
;; The same point in time, on the scale of UTC.
(def-with-update (time-monotonic->time-utc t) (converted t time-monotonic time-utc))
;; The same point in time, on the scale of TAI.
(def-with-update (time-monotonic->time-tai t) (converted t time-monotonic time-tai))
