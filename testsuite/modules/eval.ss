;; The interactive top level, through `eval` and `load`.
;; RUN: jird run --interpret %s
(import "lib/show")
(def (outcome form)
  (with-catch (lambda (e) (if (syntax-error? e) 'syntax-error 'failed)) (lambda () (eval form))))

(show (load "lib/script.ss") (eval 'first-answer))
(eval '(begin (defrule (swap a b) [b a]) (defsyntax (six stx) (* 2 3))))
(show (eval '(swap 1 (six))) (call-with-values (lambda () (eval '(values 1 2))) list))
;; A form that fails defines nothing.
(show (map outcome '((def (car x) (if)) (defrules swap) (swap (car '(1)) 2) missing (import :none))))
;; A module's own names are not at the top level.
(show (outcome 'outcome) (eval [car ''(by-value)]))
(show (eval 'private-name (let (top (make-top-context)) (eval '(def private-name 1) top) top))
      (outcome 'private-name))
(let (stock (import-module "lib/shop/stock" #f #t))
  (show (expander-context-id stock) (eval '(begin (count!) count) stock)))
(add-load-path! "lib/second")
(show (car (load-path)) (eval '(begin (import :where) where)))
(def (count-down n) (if (= n 0) 'done (eval [count-down (- n 1)])))
(show (count-down 2000) (let/cc leave (eval [leave ''escaped]) 'stayed))
(show (eval '(begin (extern namespace: #f iota) (def (iota n) 'own) (iota 2))) (iota 2))
(begin-syntax (def seven 7))
(defsyntax (evaluated stx) (eval '(* seven 6)))
(show (evaluated))
(display (with-catch error-message (lambda () (eval '(let ((a 1 2)) a)))))
;; CHECK: ((1 2) 1)
;; CHECK-NEXT: ((6 1) (1 2))
;; CHECK-NEXT: ((syntax-error syntax-error (2 1) failed syntax-error))
;; CHECK-NEXT: (failed by-value)
;; CHECK-NEXT: (1 failed)
;; CHECK-NEXT: stock runs
;; CHECK-NEXT: (acme/shop/stock 1)
;; CHECK-NEXT: ("lib/second" second)
;; CHECK-NEXT: (done escaped)
;; CHECK-NEXT: (own (0 1))
;; CHECK-NEXT: (42)
;; CHECK-NEXT: error: expected a binding
;; CHECK-NEXT: note: in (let ((a 1 2)) a)
