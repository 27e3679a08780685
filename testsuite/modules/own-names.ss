;; The checkers take no variable of a program for one of the compiler's.
;; RUN: jird run --interpret %s
(import :std/types)
(sig f (-> (-> fixnum)))
(def (f) (let ((%body 1)) (lambda () %body)))
(sig g (-> (Maybe fixnum) string))
(def (g x) (let ((%accepted x)) (if %accepted "yes" "no")))
(def %instance 2)
(displayln ((f)) (g #f) %instance)
;; CHECK: 1no2
