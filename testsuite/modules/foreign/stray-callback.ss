;; RUN: jird run --interpret %s
;; STATUS: 70
(module called (begin-foreign (c-define (one) () int "one" "" 1)))
(module caller
  (import called)
  (begin-foreign (c-declare "int one(void);") ((c-lambda () int "one"))))
(import caller)
;; CHECK: C called one, but not from a `c-lambda` of a module that has callbacks
