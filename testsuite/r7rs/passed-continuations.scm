;; A continuation that is passed on in tail calls acts the same whether or not it is captured.
(import (scheme base) (scheme write))

(define (show . items) (write items) (newline))

(define (sum tree total done)
  (cond ((null? tree) total)
        ((eq? (car tree) 'stop) (+ 1000 (done total)))
        ((pair? (car tree))
         (sum (cdr tree) (call/cc (lambda (k) (sum (car tree) total k))) done))
        (else (skip tree (+ total (car tree)) done))))
(define (skip tree total done) (if (> total 100) (done 'big total) (sum (cdr tree) total done)))

(show (call/cc (lambda (k) (sum '(1 (2 stop 4) 8 stop 16) 0 k))))
(show (sum '(1 stop) 0 (lambda (total) (* total 7))))
(call-with-values (lambda () (call/cc (lambda (k) (sum '(60 70 80) 0 k)))) show)

(define (either n a b) (cond ((> n 1) (either (- n 2) a b)) ((= n 0) (+ 1 (a 'a))) (else (b 'b))))
(show (call/cc (lambda (k) (either 4 k k))))
(show (call/cc (lambda (outer) (list (call/cc (lambda (inner) (either 4 inner outer)))))))
(show (call/cc (lambda (outer) (list (call/cc (lambda (inner) (either 5 inner outer)))))))

(define level (make-parameter 0))
(define (deepen n k) (if (= n 0) (k (level)) (parameterize ((level n)) (deepen (- n 1) k))))
(let* ((inside (call/cc (lambda (k) (deepen 3 k)))) (outside (level)))
  (show inside outside))

(define again #f)
(define (pause n k) (if (> n 0) (pause (- n 1) k) (k (call/cc (lambda (c) (set! again c) 0)))))
(define rounds '())
(let ((n (call/cc (lambda (k) (pause 2 k)))))
  (set! rounds (cons n rounds))
  (if (< n 2) (again (+ n 1)) (show rounds)))
