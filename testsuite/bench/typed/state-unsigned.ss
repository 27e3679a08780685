;; The twin of state.ss, with a mutable variable.
(export main)

(def state 0)

(def (churn n)
  (when (fx> n 0)
    (set! state (fxmodulo (fx+ (fx* state 31) n) 1000003))
    (churn (fx- n 1))))

(def (main)
  (churn 30000000)
  (displayln state))
