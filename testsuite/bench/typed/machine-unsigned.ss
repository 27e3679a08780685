;; The twin of machine.ss, with structs.
(export main)

(defrule (define-steps (name field ...) ...) (begin (defstruct name (field ...) final: #t) ...))
(define-steps (Add n) (Subtract n) (Scale n) (Mask n) (Merge n) (Toggle n) (Least n) (Most n)
  (Double) (Halve) (Square) (Negate))

(def (perform step x)
  (match step
    ((Add n) (fx+ x n))
    ((Subtract n) (fx- x n))
    ((Scale n) (fx* x n))
    ((Mask n) (fxand x n))
    ((Merge n) (fxior x n))
    ((Toggle n) (fxxor x n))
    ((Least n) (fxmin x n))
    ((Most n) (fxmax x n))
    ((Double) (fx+ x x))
    ((Halve) (fxquotient x 2))
    ((Square) (fx* x x))
    ((Negate) (fx- x))))

(def (run steps x times)
  (if (fx= times 0) x (run steps (foldl perform (fx+ x times) steps) (fx- times 1))))

(def (main)
  (displayln (run [(Mask 65535) (Square) (Negate) (Add 7) (Halve) (Most -90000) (Toggle 85)
                   (Double) (Scale 3) (Merge 4) (Subtract 11) (Least 70000)]
                  1
                  3000000)))
