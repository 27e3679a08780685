#lang :gerbil/polydactyl
;; RUN: jird run --interpret %s
(let ([x 1] [y '[2 . 3]])
  (cond [(pair? y) (write (list x y))]))
;; CHECK: (1 (2 . 3))
