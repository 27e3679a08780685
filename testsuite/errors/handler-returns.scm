;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; STATUS: 70
(import (scheme base))
(with-exception-handler (lambda (e) 0)
                        (lambda () (+ 1 (raise 'oops))))
;; CHECK: handler-returns.scm:6:41: error: the exception handler returned from a non-continuable raise of oops
