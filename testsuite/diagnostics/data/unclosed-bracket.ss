;; RUN: jird check %s
;; STATUS: 1
[1 2
 {size 3
 4}
;; CHECK: unclosed-bracket.ss:3:1: error: this bracket is never closed
;; CHECK: unclosed-bracket.ss:4:2: note: the indentation suggests
