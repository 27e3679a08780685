;;; Parser combinators with static types, and a calculator made of them.
(import :std/types)
(export main)

(define-type Input (list-of char))
(define-data (Reply a) (Failed) (Parsed a Input))
(define-type (Parser a) (-> Input (Reply a)))

(sig yielding (forall (a) (-> a (Parser a))))
(def (yielding x) (lambda (input) (Parsed x input)))

(sig then (forall (a b) (-> (Parser a) (-> a (Parser b)) (Parser b))))
(def (then parser next)
  (lambda (input) (cases (parser input) ((Failed) (Failed)) ((Parsed x more) ((next x) more)))))

(sig either (forall (a) (-> (Parser a) (Parser a) (Parser a))))
(def (either one other)
  (lambda (input) (cases (one input) ((Failed) (other input)) ((Parsed x more) (Parsed x more)))))

(sig satisfying (-> (-> char any) (Parser char)))
(def (satisfying ok?)
  (lambda (input)
    (if (and (pair? input) (ok? (car input))) (Parsed (car input) (cdr input)) (Failed))))

(sig literal (-> char (Parser char)))
(def (literal c) (satisfying (lambda (next) (char=? next c))))

;; Operands with a sign between them, combined from the left.
(sig chain (forall (a) (-> (Parser a) char (-> a a a) (Parser a))))
(def (chain operand sign combine)
  (sig after (-> a (Parser a)))
  (def (after left)
    (either (then (literal sign)
                  (lambda (c) (then operand (lambda (right) (after (combine left right))))))
            (yielding left)))
  (then operand after))

(sig digits (-> integer (Parser integer)))
(def (digits so-far)
  (then (satisfying char-numeric?)
        (lambda (c)
          (let (n (+ (* 10 so-far) (- (char->integer c) 48)))
            (either (digits n) (yielding n))))))

(sig factor (Parser integer))
(def (factor input)
  (sig closed (-> integer (Parser integer)))
  (def (closed n) (then (literal #\)) (lambda (c) (yielding n))))
  ((either (digits 0) (then (literal #\() (lambda (c) (then sum closed)))) input))

(sig sum (Parser integer))
(def (sum input) ((chain (chain factor #\* *) #\+ +) input))

(sig main (-> void))
(def (main)
  (cases (sum (string->list "2*(3+18)"))
    ((Parsed n more) (displayln n))
    ((Failed) (error "not a sum"))))
