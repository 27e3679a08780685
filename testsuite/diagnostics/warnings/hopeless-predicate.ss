;; RUN: jird check %s
(export #t)
(def (refuse (x :~ (lambda (v) #f))) x)
;; CHECK: .ss:3:17: warning: x must satisfy (lambda (v) #f), which no value can do here
