(import (scheme base) (scheme process-context) (scheme time) (check))

(check (map string? (command-line)) '(#t))

(check (get-environment-variable "PATH") (cdr (assoc "PATH" (get-environment-variables))))
(check (get-environment-variable "no such variable") #f)
(check (get-environment-variable "PATH\x0;") #f)
(check-error (get-environment-variable 'PATH))

(check (and (inexact? (current-second)) (> (current-second) 1.7e9)) #t)
(check (exact-integer? (current-jiffy)) #t)

;; The two clocks agree on how long a hundredth of a second is.
(check (let* ((first-jiffy (current-jiffy)) (start (current-second)))
         (let wait () (when (< (current-second) (+ start 0.011)) (wait)))
         (< 1/100 (/ (- (current-jiffy) first-jiffy) (jiffies-per-second)) 10))
       #t)

;; `exit` runs the outstanding after thunks, and one of them can even call it off.
(check (call/cc
        (lambda (k) (dynamic-wind (lambda () #f) (lambda () (exit 3)) (lambda () (k 'ran)))))
       'ran)

(check-report)
