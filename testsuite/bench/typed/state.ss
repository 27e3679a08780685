;; A state effect whose handler resumes in tail position.
(import :std/types)
(export main)

(define-effect State (get (-> fixnum)) (put (-> fixnum void)))

(sig churn (-> fixnum void ! State))
(def (churn n)
  (when (fx> n 0)
    (put (fxmodulo (fx+ (fx* (get) 31) n) 1000003))
    (churn (fx- n 1))))

(sig main (-> void))
(def (main)
  (let (state 0)
    (handle (handler State ((get) k (k state)) ((put n) k (set! state n) (k (void))))
      (churn 30000000))
    (displayln state)))
