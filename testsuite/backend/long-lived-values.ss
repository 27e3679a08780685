;; RUN: JIRD_GC_STRESS=200 jird run --interpret %s
;; RUN: JIRD_GC_STRESS=200 jird run -O0 %s
;; Hundreds of pairs and raw doubles that are live at once survive collections, loops, joins and a
;; continuation that is entered again. So do those of a deep nest of procedures.
(def again #f)
(def (churn n)
  (let/cc k (when (= n 150) (set! again k)))
  (vector-length (make-vector n n)))
(def (pass x next) (next (churn x)))
(set! pass pass)

(defsyntax (holding stx)
  (syntax-case stx ()
    ((_ level count)
     (let loop ((n 0) (terms []))
       (if (= n (stx-e #'count))
         #`(+ #,@terms)
         (with-syntax (((p x) (generate-temporaries '(p x))))
           #`(level #,n p x #,(loop (+ n 1) [#'(car p) #'x . terms]))))))))

(defrule (in-line n p x rest)
  (let* ((p (list (churn n)))
         (x (fl* 0.5 (inexact (do ((i 0 (+ i 1)) (sum 0 (+ sum (churn n)))) ((= i 2) sum))))))
    (+ (if (>= (car p) 0) rest (churn 1)) (car p))))
(defrule (in-lambda n p x rest)
  (pass n (lambda (size) (let ((p (list size)) (x (inexact size))) rest))))

(def (long) (holding in-line 160))
(def (deep) (holding in-lambda 60))
(def rounds 0)
(def (main)
  (displayln (long) " " (deep))
  (set! rounds (+ rounds 1))
  (when (= rounds 1) (again #f)))
(main)
;; CHECK: 38160. 3540.
;; CHECK-NEXT: 38160. 3540.
