;; An instance keeps the place of its first raise.
;; RUN: jird run %s
;; STATUS: 70
(defclass (Refusal Error) ())
(def (refuse) (raise (Refusal "not today" irritants: [1 "two"])))
(with-catch raise refuse)
;; CHECK: error-instance.ss:5:15: error: not today 1 "two" [Refusal]
