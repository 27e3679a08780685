;; What a macro prints appears even if the program does not run.
;; RUN: jird check %s
(begin-syntax (displayln "defining"))
(defsyntax (noisy stx) (displayln "expanding " (syntax->datum stx)) #'(displayln "running"))
(noisy 1)
;; CHECK: defining
;; CHECK-NEXT: expanding (noisy 1)
;; CHECK-NOT: running
