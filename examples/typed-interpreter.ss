;;; An interpreter whose terms carry their types, so that it needs no tags and cannot get stuck.
(import :std/types)
(export main)

(define-data (Term a)
  (Lit a)
  (Plus : (-> (Term integer) (Term integer) (Term integer)))
  (Times : (-> (Term integer) (Term integer) (Term integer)))
  (Zero : (-> (Term integer) (Term boolean)))
  (When (Term boolean) (Term a) (Term a))
  (Fix : (-> (-> (-> (Term integer) (Term integer)) (Term integer) (Term integer))
             (Term integer)
             (Term integer))))

(sig run (forall (a) (-> (Term a) a)))
(def (run term)
  (cases term
    ((Lit x) x)
    ((Plus x y) (+ (run x) (run y)))
    ((Times x y) (* (run x) (run y)))
    ((Zero x) (zero? (run x)))
    ((When test yes no) (if (run test) (run yes) (run no)))
    ((Fix body x) (run (body (lambda (y) (Fix body y)) (Lit (run x)))))))

(sig factorial (-> integer (Term integer)))
(def (factorial n)
  (Fix (lambda (self x) (When (Zero x) (Lit 1) (Times x (self (Plus x (Lit -1))))))
       (Lit n)))

(def (main) (displayln (run (factorial 20))))
