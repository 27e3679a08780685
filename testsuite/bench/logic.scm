;; Symbolic: a small Prolog, with unification, a trail, and success continuations.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define-record-type variable (make-variable value) variable? (value variable-value bind!))
(define unbound (list 'unbound))
(define trail '())

(define (dereference term)
  (if (and (variable? term) (not (eq? (variable-value term) unbound)))
      (dereference (variable-value term))
      term))

(define (undo-to! mark)
  (unless (eq? trail mark)
    (bind! (car trail) unbound)
    (set! trail (cdr trail))
    (undo-to! mark)))

(define (unify! a b)
  (let ((a (dereference a)) (b (dereference b)))
    (cond ((eqv? a b) #t)
          ((variable? a) (bind! a b) (set! trail (cons a trail)) #t)
          ((variable? b) (unify! b a))
          (else (and (pair? a) (pair? b) (unify! (car a) (car b)) (unify! (cdr a) (cdr b)))))))

(define (resolve term)
  (let ((term (dereference term)))
    (if (pair? term) (cons (resolve (car term)) (resolve (cdr term))) term)))

;; A clause is (VARIABLES HEAD GOAL ...).
(define database
  '((member ((x r) (member x (x . r)))
            ((x y r) (member x (y . r)) (member x r)))
    (append ((l) (append () l l))
            ((x a b c) (append (x . a) b (x . c)) (append a b c)))
    (reverse (() (reverse () ()))
             ((x a b c) (reverse (x . a) c) (reverse a b) (append b (x) c)))
    (select ((x r) (select x (x . r) r))
            ((x y r s) (select x (y . r) (y . s)) (select x r s)))
    (permute (() (permute () ()))
             ((l x r p) (permute l (x . p)) (select x l r) (permute r p)))
    (adjacent ((a b r) (adjacent a b (a b . r)))
              ((a b y r) (adjacent a b (y . r)) (adjacent a b r)))
    (before ((a b r) (before a b (a . r)) (member b r))
            ((a b y r) (before a b (y . r)) (before a b r)))))

(define (instantiate clause)
  (let ((fresh (map (lambda (name) (cons name (make-variable unbound))) (car clause))))
    (let copy ((term (cdr clause)))
      (cond ((pair? term) (cons (copy (car term)) (copy (cdr term))))
            ((assq term fresh) => cdr)
            (else term)))))

(define (prove-all goals succeed)
  (if (null? goals)
      (succeed)
      (let ((goal (car goals)) (mark trail))
        (for-each (lambda (clause)
                    (let ((rule (instantiate clause)))
                      (when (unify! goal (car rule))
                        (prove-all (cdr rule) (lambda () (prove-all (cdr goals) succeed))))
                      (undo-to! mark)))
                  (cdr (assq (car goal) database))))))

(define (solutions query)
  (let ((rule (instantiate query)) (found '()))
    (prove-all (cdr rule) (lambda () (set! found (cons (resolve (car rule)) found))))
    (reverse found)))

(define schedules
  (solutions '((order) order
               (permute (dig pour frame roof wire plumb paint tile) order)
               (adjacent dig pour order) (before pour frame order) (before frame roof order)
               (before roof wire order) (before plumb tile order) (before wire paint order))))
(report "schedules:" (length schedules) (car schedules))

(define (count-up n) (if (= n 0) '() (cons n (count-up (- n 1)))))
(do ((round 0 (+ round 1))
     (total 0 (+ total (length (car (solutions `((r) r (reverse ,(count-up 100) r))))))))
    ((= round 100) (report "reversed:" total)))
