;; RUN: jird check %s
;; STATUS: 1
(import "../gerbil/test/lib/settings")
(set! verbose? #t)
(set! report void)
(set! car cdr)
;; CHECK-NOT: :4:
;; CHECK: :5:7: error: cannot assign `report`, because it is a procedure of another module
;; CHECK: (def report (values (lambda ...)))
;; CHECK: :6:7: error: cannot assign `car`, because it is imported
