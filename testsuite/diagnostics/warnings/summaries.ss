;; RUN: jird check %s
;; Enforced arguments, summaries, assignments and classes.
(import :std/types)
(export #t)

(def (enforced x)
  (let ((n (length x)))
    (string-ref x n)))

(def (enforced-on-one-path x flag)
  (when flag (display (length x)))
  (string-length x))

(def (halve n) (/ n 2))
(def (quarter n) (halve (halve n)))
(def (one-level) (halve "8"))
(def (two-levels) (quarter 'eight))
(def (result-misused n) (car (quarter n)))
(def (defined-below) (shout 7))
(def (shout s) (string-append s "!"))

(def (enforced-by-summary s)
  (let ((loud (shout s)))
    (+ s 1)))

(def (size x) (if (string? x) (string-length x) (vector-length x)))
(def (either-path) (+ (size "ab") (size (vector 1))))
(def (neither-path) (size 12))

(def (depth t) (if (pair? t) (+ 1 (depth (car t))) 0))
(def (recursive-result t) (string-length (depth t)))

(def (first-after k x) (k 'early) (car x))
(def (escapes-first) (call/cc (lambda (k) (first-after k 5))))
(def (checked-first x) (if (pair? x) (car x) (error "not a pair" x)))
(def (asks-for-the-error) (checked-first 5))

(sig retries integer)
(def retries 0)
(def (reset-retries!) (set! retries 3))
(def (spoil-retries!) (set! retries "three"))
(def (set-retries! x) (set! retries x))

(defstruct shape (name))
(defstruct (circle shape) (radius))
(defstruct pen (width))
(defclass Tagged (tag))
(defclass Dated (date))
(def (inherited) (shape-name (make-circle "c" 1)))
(def (base-is-not-derived) (circle-radius (make-shape "s")))
(def (may-be-derived s) (and (shape? s) (circle-radius s)))
(def (unrelated s) (and (shape? s) (pen-width s)))
(def (may-be-both x) (and (Tagged? x) (Dated-date x)))
(def (struct-is-not-a-vector) (vector-ref (make-pen 1) 0))
;; CHECK-NOT: .ss:
;; CHECK: .ss:8:5: warning: `string-ref` needs a string, but gets a proper list
;; CHECK-NOT: .ss:
;; CHECK: .ss:16:18: warning: `halve` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:17:19: warning: `quarter` needs a number, but gets a symbol
;; CHECK-NOT: .ss:
;; CHECK: .ss:18:25: warning: `car` needs a pair, but gets a number
;; CHECK-NOT: .ss:
;; CHECK: .ss:19:22: warning: `shout` needs a string, but gets the number 7
;; CHECK-NOT: .ss:
;; CHECK: .ss:24:5: warning: `+` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:28:21: warning: `size` needs a string or a vector, but gets the number 12
;; CHECK-NOT: .ss:
;; CHECK: .ss:31:27: warning: `string-length` needs a string, but gets an exact integer
;; CHECK-NOT: .ss:
;; CHECK: .ss:41:37: warning: retries must be of type integer, but is a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:50:28: warning: `circle-radius` needs an instance of `circle`, but gets an instance of
;; CHECK-NOT: .ss:
;; CHECK: .ss:52:36: warning: `pen-width` needs an instance of `pen`, but gets an instance of `shape
;; CHECK-NOT: .ss:
;; CHECK: .ss:54:31: warning: `vector-ref` needs a vector, but gets an instance of `pen`
;; CHECK-NOT: .ss:
