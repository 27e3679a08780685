;; Literals are mutable, so the optimizer must not read them at compile time.
(import (scheme base) (check))

(define (items) '(1 2 3))
(define (text) "abc")
(define (table) '#(a "b"))
(define (bytes) #u8(1 2))

(set-car! (items) 'changed)
(set-cdr! (cdr (items)) '())
(string-set! (text) 1 #\x3bb)
(vector-set! (table) 0 (list 'young))
(bytevector-u8-set! (bytes) 0 9)
(do ((i 0 (+ i 1)) (kept '() (cons (make-vector 100 i) kept))) ((= i 50000) (check (length kept) i)))

(check (items) (list 'changed 2))
(check (length (items)) 2)
(check (text) (string #\a #\x3bb #\c))
(check (string=? (text) "abc") #f)
(check (vector-ref (table) 0) (list 'young))
(check (bytevector-u8-ref (bytes) 0) 9)
(check (eq? (items) (items)) #t)
(check (map (lambda (x) (eqv? x +nan.0)) (list (/ 0. 0.) (- (/ 0. 0.)) 0.)) '(#t #t #f))
(check-report)
