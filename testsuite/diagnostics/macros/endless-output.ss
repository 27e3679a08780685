;; The output is small, but stands for a huge tree.
;; RUN: jird check %s
;; STATUS: 1
(defsyntax (huge stx) (foldl (lambda (_ form) ['cons form form]) 1 (iota 100)))
(huge)
;; CHECK: endless-output.ss:5:1: error: this form is too large to expand
