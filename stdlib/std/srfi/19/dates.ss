;; Dates of the Gregorian calendar, and Julian days.
;; For the library's own use.
(import (only-in :jird/gerbil %zone-offset) ./times)
(export (except-out #t define-scale days-before-year days-before-month day-number date-at
                    nanoseconds-per-day julian-epoch modified-epoch day-of nanoseconds-at-day))

;; A date, with its time of day and the offset of its zone in seconds.
(defstruct date (nanosecond second minute hour day month year zone-offset)
  transparent: #t final: #t)

(def month-names
  '("January" "February" "March" "April" "May" "June" "July" "August" "September" "October"
    "November" "December"))
(def day-names '("Sunday" "Monday" "Tuesday" "Wednesday" "Thursday" "Friday" "Saturday"))

;; From the first day of 1970.
(def (days-before-year year)
  (let (past (- year 1))
    (+ (* 365 past) (floor-quotient past 4) (- (floor-quotient past 100)) (floor-quotient past 400)
       -719162)))

(def (days-before-month month year)
  (+ (vector-ref '#(0 31 59 90 120 151 181 212 243 273 304 334) (- month 1))
     (if (> month 2) (- (days-before-year (+ year 1)) (days-before-year year) 365) 0)))

;; The first of January is 1.
(def (date-year-day (d : date)) (+ (days-before-month d.month d.year) d.day))
(def (day-number (d : date)) (+ (days-before-year d.year) (date-year-day d) -1))

;; Sunday is 0.
(def (date-week-day (d : date)) (modulo (+ (day-number d) 4) 7))

;; Week 1 starts on the year's first day that is `first-day` of a week.
(def (date-week-number (d : date) (first-day : :fixnum))
  (quotient (+ (date-year-day d) 6 (- (modulo (- (date-week-day d) first-day) 7))) 7))

;; Without an offset, it is in the local zone as that was at the time.
(def (date-at (utc : time) (offset :? :integer))
  (let* ((offset (or offset (%zone-offset utc.second)))
         ((values days second) (floor/ (+ utc.second offset) 86400))
         (year (let search ((year (+ 1971 (floor-quotient (* days 400) 146097))))
                 (if (< days (days-before-year year)) (search (- year 1)) year)))
         (day (- days (days-before-year year)))
         (month (let search ((month 12))
                  (if (< day (days-before-month month year)) (search (- month 1)) month))))
    (date utc.nanosecond (modulo second 60) (modulo (quotient second 60) 60) (quotient second 3600)
          (+ (- day (days-before-month month year)) 1) month year offset)))

;; The date as a time of UTC.
(def (date->time-utc (d : date))
  (make-time time-utc d.nanosecond
             (+ (* (day-number d) 86400) (* d.hour 3600) (* d.minute 60) d.second
                (- d.zone-offset))))

;; A leap second, which UTC does not count, is second 60 of its minute.
(def (date->time-tai (d : date))
  (let ((utc (date->time-utc d)) (leap (make-time time-duration 0 (if (= d.second 60) 1 0))))
    (add-duration (time-utc->time-tai (subtract-duration utc leap)) leap)))

;; The date of such a time. The offset is in seconds east of UTC, by default that of the local zone.
(def (time-tai->date (tai : time) (offset #f))
  (let (utc (time-tai->time-utc tai))
    (if (time=? (time-utc->time-tai utc) tai)
      (date-at utc offset)
      (let (d (date-at (subtract-duration utc (make-time time-duration 0 1)) offset))
        (set! (date-second d) 60)
        d))))

;; The date of such a time. The offset is in seconds east of UTC, by default that of the local zone.
(def (time-utc->date (utc : time) (offset #f)) (date-at (converted utc time-utc time-utc) offset))

;; The date of such a time. The offset is in seconds east of UTC, by default that of the local zone.
(def (time-monotonic->date (t : time) (offset #f))
  (time-tai->date (time-monotonic->time-tai t) offset))

;; The date as a monotonic time.
(def (date->time-monotonic (d : date)) (time-tai->time-monotonic (date->time-tai d)))
;; The date now. The offset is in seconds east of UTC, by default that of the local zone.
(def (current-date (offset #f)) (date-at (current-time) offset))

(def nanoseconds-per-day (* 86400 1000000000))

;; The first day of 1970, in each count.
(def julian-epoch 4881175/2)
(def modified-epoch 40587)

(def (day-of t type epoch)
  (+ (/ (nanoseconds-of (converted t type time-utc) time-utc) nanoseconds-per-day) epoch))

(def (nanoseconds-at-day day epoch) (round (* (- (exact day) epoch) nanoseconds-per-day)))

(defrule (define-scale count epoch (type ...))
  (with-id ((to-utc count count "->time-utc") (from-utc count "time-utc->" count)
            (to-date count count "->date") (from-date count "date->" count)
            (current count "current-" count))
    (with-id ((to count count "->" type) (from count type "->" count))
      ;; The time at a day of this count, which may have a fraction.
      (def (to (day : :real))
        (converted (time-at time-utc (nanoseconds-at-day day epoch)) time-utc type))
      ;; The day of this count at a time, with its fraction.
      (def (from t) (day-of t type epoch)))
    ...
    ;; The date at a day of this count, by default in the local zone.
    (def (to-date day (offset #f)) (date-at (to-utc day) offset))
    ;; The day of this count at a date, with its fraction.
    (def (from-date d) (from-utc (date->time-utc d)))
    ;; The day of this count now, with its fraction.
    (def (current) (from-utc (current-time)))))

(define-scale julian-day julian-epoch (time-utc time-tai time-monotonic))
(define-scale modified-julian-day modified-epoch (time-utc time-tai time-monotonic))
