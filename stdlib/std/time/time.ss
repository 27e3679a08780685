;; Points in time, as classes.
(export #t)

(defstruct Time () transparent: #t)
(defstruct (ExactTime Time) () transparent: #t)

;; Seconds since 1970.
(defstruct (InexactTime Time) ((time : :flonum)) transparent: #t final: #t)

(def (current-time-inexact) => InexactTime (InexactTime (current-second)))

;; Whole seconds since 1970.
(def (current-time-seconds) => :integer (: (exact (floor (current-second))) :integer))
