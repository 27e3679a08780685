(import :std/srfi/19 :std/test)
(export srfi-19-test)

(def (utc second) (make-time time-utc 0 second))
(def sample (make-date 250000000 7 5 13 29 2 2024 -19800))

(def srfi-19-test
  (test-suite "SRFI 19"
    (test-case "arithmetic"
      (def gap (time-difference (utc 10) (make-time time-utc 1 7)))
      (check gap => (make-time time-duration 999999999 2))
      (check (subtract-duration (add-duration! (utc 1) gap) gap) => (utc 1))
      (check [(time<? (utc 1) (utc 2)) (time>=? (utc 1) (utc 2))] => [#t #f])
      (check (time<? (utc 1700000000) (current-time)) => #t)
      (check-exception (time=? (utc 1) gap) contract-violation-error?))
    (test-case "the calendar"
      (check (time-utc->date (utc -1) 0) => (make-date 0 59 59 23 31 12 1969 0))
      (check (time-utc->date (utc 951782400) 3600) => (make-date 0 0 0 1 29 2 2000 3600))
      (check (time-utc->date (date->time-utc sample) -19800) => sample)
      (check [(date-year-day sample) (date-week-day sample) (date-week-number sample 1)]
             => [60 4 9]))
    (test-case "offsets and seconds are exact"
      (check-exception (current-date 1e308) contract-violation-error?)
      (check-exception (set-time-second! (current-time) 1e308) contract-violation-error?))
    (test-case "leap seconds"
      (def leap (make-date 0 60 59 23 31 12 2016 0))
      (check (time-second (time-utc->time-tai (utc 1483228800))) => 1483228837)
      (check (time-second (date->time-tai leap)) => 1483228836)
      (check (time-tai->date (date->time-tai leap) 0) => leap)
      (check (time-monotonic->time-utc (time-utc->time-monotonic (utc 1000000000)))
             => (utc 1000000000)))
    (test-case "Julian days"
      (check (date->julian-day (make-date 0 0 0 12 1 1 2000 0)) => 2451545)
      (check (modified-julian-day->date 0.5 0) => (make-date 0 0 0 12 17 11 1858 0))
      (check (time-tai->modified-julian-day (julian-day->time-tai 2451545)) => 103089/2))
    (test-case "printing"
      (check (date->string sample) => "Thu Feb 29 13:05:07-0530 2024")
      (check (date->string sample "~4 ~A ~B ~D ~r ~l ~f ~j ~U ~s~~")
             => (string-append "2024-02-29T13:05:07-0530 Thursday February 02/29/24 01:05:07 PM  1 "
                               "07.25 060 08 1709231707~"))
      (check (date->string (make-date 0 0 0 0 1 1 2021 0) "~V ~I~z") => "53 12Z")
      (check-exception (date->string sample "~q") error?))
    (test-case "reading"
      (check (string->date "Thu, 29 feb 2024 13:05:07.25-05:30" "~a, ~d ~b ~Y ~T.~N~z") => sample)
      (check (string->date "20240102Z" "~Y~m~d~z") => (make-date 0 0 0 0 2 1 2024 0))
      (for-each (lambda (text) (check-exception (string->date text "~Y-~m-~d") error?))
                ["2023-02-29" "2023-13-01" "2023/01/01" "2023-01"]))
    (test-case "the local zone"
      (let (before (getenv "TZ" #f))
        (setenv "TZ" "EST5EDT,M3.2.0,M11.1.0")
        (check (date-zone-offset (time-utc->date (utc 0))) => -18000)
        (check (date-zone-offset (string->date "2024-07-01" "~1")) => -14400)
        (if before (setenv "TZ" before) (setenv "TZ"))))))
