;; The opener is named, and not the end of the file.
;; RUN: jird check %s
;; STATUS: 1
(import (scheme base))
(define (area w h)
  (let ((result (* w h))
    result))
(area 3 4)
;; CHECK: unclosed-paren.scm:5:1: error: this parenthesis is never closed
;; CHECK: unclosed-paren.scm:6:8: note: the indentation suggests
