;; A data type with many constructors, taken apart in a loop.
(import :std/types)
(export main)

(define-data Step
  (Add fixnum) (Subtract fixnum) (Scale fixnum) (Mask fixnum) (Merge fixnum) (Toggle fixnum)
  (Least fixnum) (Most fixnum) (Double) (Halve) (Square) (Negate))

(sig perform (-> Step fixnum fixnum))
(def (perform step x)
  (cases step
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

(sig run (-> (list-of Step) fixnum fixnum fixnum))
(def (run steps x times)
  (if (fx= times 0) x (run steps (foldl perform (fx+ x times) steps) (fx- times 1))))

(sig main (-> void))
(def (main)
  (displayln (run [(Mask 65535) (Square) (Negate) (Add 7) (Halve) (Most -90000) (Toggle 85)
                   (Double) (Scale 3) (Merge 4) (Subtract 11) (Least 70000)]
                  1
                  3000000)))
