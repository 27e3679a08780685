;; SRFI 19: times, dates, and their text.
(import ./19/dates ./19/parsing ./19/printing ./19/times)
(export (except-out (import: ./19/times ./19/dates) nanoseconds-of time-at converted
                    month-names day-names)
        date->string string->date)
