;; RUN: jird check %s
;; STATUS: 1
(defsyntax (again stx) stx)
(list (again))
;; CHECK: endless-uses.ss:4:7: error: the expansion of `again` does not end
