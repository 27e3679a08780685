;; RUN: JIRD_MACRO_SECONDS=1 jird check %s
;; STATUS: 1
(defsyntax (spin stx) (let loop () (loop)))
(list (spin))
;; CHECK: endless-transformer.ss:4:7: error: the macro `spin` does not end: it was stopped after 1 s
