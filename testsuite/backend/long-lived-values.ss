;; RUN: JIRD_GC_STRESS=200 jird run --interpret %s
;; RUN: JIRD_GC_STRESS=200 jird run -O0 %s
;; Hundreds of pairs and raw doubles that are live at once survive collections, loops, joins and a
;; continuation that is entered again. So do those of a deep nest of procedures.
(def again #f)
(def zero (string->number "0"))
(def (churn n)
  (let/cc k (when (= n 100) (set! again k)))
  (vector-length (make-vector n n)))
(def (pass x next) (next (churn x)))
(set! pass pass)

;; One level for each mark, after doubling them once for each `twice`.
(defrules holding (twice)
  ((_ level (twice more ...) (mark ...) n) (holding level (more ...) (mark ... mark ...) n))
  ((_ level () () n term ...) (+ term ...))
  ((_ level () (mark more ...) n term ...)
   (level n p x (let (next (+ n 1)) (holding level () (more ...) next (car p) x term ...)))))

(defrule (in-line n p x rest)
  (let* ((p (make-list 1 (churn n)))
         (x (fl* 0.5 (inexact (do ((i 0 (+ i 1)) (sum 0 (+ sum (churn n)))) ((= i 2) sum))))))
    (+ (if (>= (car p) 0) rest (churn 1)) (car p))))
(defrule (in-lambda n p x rest)
  (pass n (lambda (size) (let ((p (list size)) (x (inexact size))) rest))))

(def (long) (holding in-line (twice twice twice twice) (1 2 3 4 5 6 7 8) zero))
(def (deep) (holding in-lambda (twice twice) (1 2 3 4 5 6 7 8 9 10) zero))
(def rounds 0)
(def (main)
  (displayln (long) " " (deep))
  (set! rounds (+ rounds 1))
  (when (= rounds 1) (again #f)))
(main)
;; CHECK: 24384. 1560.
;; CHECK-NEXT: 24384. 1560.
