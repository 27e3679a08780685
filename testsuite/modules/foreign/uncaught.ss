;; RUN: jird run %s
;; RUN: jird gxi %s
;; RUN: jird run --interpret %s
;; STATUS: 70
(begin-foreign
  (c-define (failing) () int "failing" "" (error "from the callback" 1))
  ((c-lambda () int "failing"))
  (displayln "went on"))
;; CHECK-NOT: went on
;; CHECK: uncaught.ss:6:{{.*}}from the callback 1
