(import :std/test :std/time/time :std/time/precise :std/time/timeout
        (prefix-in :std/misc/timeout old-))
(export timeout-test)

(defstruct Never ())
(implement AbsTimeout Never (abs-timeout (lambda (self) #f)))

(def (in-an-hour? seconds) (< 3500 (- seconds (current-second)) 3601))

(def timeout-test
  (test-suite "timeouts"
    (test-case "each kind has its deadline"
      (check (AbsTimeout-abs-timeout !NoTimeout) => #f)
      (check (AbsTimeout-abs-timeout 3600) ? in-an-hour?)
      (check (AbsTimeout-abs-timeout (IOTimeout 7200/2)) ? in-an-hour?)
      (check (AbsTimeout-abs-timeout (seconds->time 5)) => 5.)
      (check (AbsTimeout-abs-timeout (InexactTime 6.)) => 6.)
      (check (time->seconds (AbsTimeout-abs-timeout (CoarseTime 7 500000))) => 7.5)
      (check (AbsTimeout-abs-timeout (current-time-precise)) ? time?)
      (check (timeout->abs-timeout (PreciseTime 8 250000000)) => 8.25))

    (test-case "without one there is the default"
      (check (timeout->abs-timeout #f) => absent-obj)
      (check (timeout->abs-timeout (Never) 'none value: error) => 'none)
      (check (timeout->abs-timeout 1 #f value: seconds->time) ? time?))

    (test-case "a deadline stays where it is"
      (let (deadline (timeout->deadline 3600.))
        (check (timeout->abs-timeout deadline) ? in-an-hour?)
        (check (timeout->deadline deadline) => deadline))
      (check (timeout->deadline #f) => !NoTimeout))

    (test-case "other values are no timeouts"
      (check (map timeout? [#f 1 (Never) (current-time) "1"]) => '(#t #t #t #t #f))
      (check-exception (timeout->deadline "1") interface-cast-error?))

    (test-case "those of 0.18"
      (check (time->seconds (old-make-timeout 3600)) ? in-an-hour?)
      (check (old-make-timeout #f 'none) => 'none)
      (check (old-timeout? 'soon) => #f)
      (check-exception (old-make-timeout 'soon) exception?))))
