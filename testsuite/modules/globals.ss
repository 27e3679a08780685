;; `extern`, `module#name` and `##name` reach past the bindings. An unknown one fails when it runs.
;; RUN: jird run --interpret %s
;; RUN: jird run %s
;; STATUS: 70
(import "lib/show" (only-in "lib/numbers"))
(extern namespace: #f cdr (plus +) namespace: numbers three)
(def (car x) 'shadowed)
(show (plus three numbers#two) (##car (cdr '(1 2))))
(show no-module#no-name)
;; CHECK: (5 2)
;; CHECK: no-module#no-name
