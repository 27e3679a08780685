;; RUN: jird check %s
;; STATUS: 1
(defsyntax (ring stx) (let (form ['list 1]) (set-cdr! (cdr form) form) form))
(ring)
;; CHECK: bad-output.ss:4:1: error: only a literal may be circular
(defsyntax (procedure stx) ['quote [car]])
(procedure)
;; CHECK: bad-output.ss:7:1: error: a macro gave #<procedure{{.*}}, which cannot be part of a program
(defsyntax (two stx) (values 1 2))
(list (two))
;; CHECK: bad-output.ss:10:7: error: a macro gave #<values 1 2>
(defsyntax data '(1 2))
(data)
;; CHECK: bad-output.ss:13:1: error: `data` cannot be used here: it is bound to (1 2)
