;; RUN: jird explain %s
;; Though `eval` may call anything, it reaches a typed procedure's body only through the entry.
(export main)
(defstruct Cell (value))
(def (peek (cell : Cell) (n : :fixnum)) (if (> n 0) (peek cell (fx- n 1)) cell.value))
(def (main) (eval (peek (Cell 1) 5)))
;; CHECK: peek  2 kept
