;; A file of libraries is checked on its own.
;; RUN: jird check %s
;; STATUS: 1
(define-library (tools)
  (import (scheme base))
  (export helpre)
  (begin (define (helper) (missing))))
(define-library (other)
  (define x 1))
;; CHECK: bad-library.scm:6:11: error: `helpre` is exported, but is not defined; did you mean `helper`?
;; CHECK: bad-library.scm:7:28: error: `missing` is not defined
;; CHECK: bad-library.scm:9:3: error: expected a library declaration
