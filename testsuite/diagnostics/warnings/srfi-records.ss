;; RUN: jird check %s
;; A record type of SRFI 9 goes by its own name.
(import :std/srfi/9)
(export #t)
(define-record-type point (make-point x) point? (x point-x))
(define-record-type line (make-line) line?)
(def (mixed-up) (point-x (make-line)))
;; CHECK: .ss:7:17: warning: `point-x` needs an instance of `point`, but gets an instance of `line`
