;; Points in time, as classes.
(export #t)

;; Any point in time.
(defstruct Time () transparent: #t)
;; A point in time whose parts are integers.
(defstruct (ExactTime Time) () transparent: #t)

;; Seconds since 1970.
(defstruct (InexactTime Time) ((time : :flonum)) transparent: #t final: #t)

;; The time now.
(def (current-time-inexact) => InexactTime (InexactTime (current-second)))

;; Whole seconds since 1970.
(def (current-time-seconds) => :integer (: (exact (floor (current-second))) :integer))
