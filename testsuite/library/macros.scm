;; syntax-rules.
(import (scheme base) (check))

;; Hygiene.
(define-syntax swap!
  (syntax-rules () ((_ a b) (let ((saved a)) (set! a b) (set! b saved)))))
(check (let ((saved 1) (let 2)) (swap! saved let) (list saved let)) '(2 1))
(check (let ((x 1)) (let-syntax ((get (syntax-rules () ((_) x)))) (let ((x 2)) (get)))) 1)
(check (let-syntax ((m (syntax-rules () ((_) 'outer))))
         (let-syntax ((m (syntax-rules () ((_) (list (m)))))) (m)))
       '(outer))
(check (letrec-syntax ((count (syntax-rules () ((_) 0) ((_ a b ...) (+ 1 (count b ...))))))
         (count a b c))
       3)
(check (let ((x 1)) (let-syntax () (define x 2) x) x) 1)

(define-syntax define-tally
  (syntax-rules ()
    ((_ name) (begin (define (name) (set! total (+ total 1)) total) (define total 0)))))
(define total 'mine)
(define-tally red)
(define-tally blue)
(check (let* ((a (red)) (b (red)) (c (blue))) (list a b c total)) '(1 2 1 mine))

(define-syntax define-pair-type
  (syntax-rules ()
    ((_ make (getter ...)) (define-pair-type make (getter ...) ()))
    ((_ make () ((field getter) ...))
     (define-record-type type (make field ...) type? (field getter) ...))
    ((_ make (getter . more) (done ...)) (define-pair-type make more (done ... (field getter))))))
(define-pair-type make-span (span-start span-end))
(check (let ((span (make-span 1 2))) (list (span-start span) (span-end span))) '(1 2))

;; Patterns.
(define-syntax kind
  (syntax-rules (else unbound)
    ((_ else) 'else)
    ((_ unbound) 'unbound)
    ((_ "text") 'string)
    ((_ 1.5) 'number)
    ((_ #u8(1)) 'bytes)
    ((_ ()) 'null)
    ((_ #(_ _)) 'vector)
    ((_ (_ . _)) 'pair)
    ((_ _) 'other)))
(check (list (kind else) (kind unbound) (kind "text") (kind 1.5) (kind #u8(1)) (kind ())
             (kind #(a b)) (kind (a)) (kind #(a)) (kind "next") (let ((unbound 1)) (kind unbound)))
       '(else unbound string number bytes null vector pair other other other))

(define-syntax split
  (syntax-rules () ((_ (a b ... c . d)) '(a (b ...) c d)) ((_ (a ... . d)) '((a ...) d))))
(check (list (split (1 2)) (split (1 2 3 4 . 5)) (split (1)) (split 1))
       '((1 () 2 ()) (1 (2 3) 4 5) ((1) ()) (() 1)))

(define-syntax literal-dots
  (syntax-rules (... _) ((m a ...) 'dots) ((m a _) 'underscore) ((m a b) 'other)))
(check (list (literal-dots 1 ...) (literal-dots 1 _) (literal-dots 1 2)) '(dots underscore other))

;; Templates.
(define-syntax rows
  (syntax-rules () ((_ (head item ...) ...) '(((head item) ... ...) #(item ... ...) (head ...)))))
(check (rows (a 1 2) (b) (c 3)) '(((a 1) (a 2) (c 3)) #(1 2 3) (a b c)))
(define-syntax product
  (syntax-rules () ((_ (a ...) (b ...)) '((a b ...) ...))))
(check (product (x y) (1 2 3)) '((x 1 2 3) (y 1 2 3)))
(define-syntax each-with-all
  (syntax-rules () ((_ a ...) '((a a ...) ...))))
(check (each-with-all 1 2) '((1 1 2) (2 1 2)))
(define-syntax dotted
  (syntax-rules () ((_ a ... z) '(a ... . z))))
(check (list (dotted 1 2 3) (dotted 3)) '((1 2 . 3) 3))
(define-syntax escaped
  (syntax-rules () ((_ a) '((... ...) (... (a ...))))))
(check (escaped 1) '(... (1 ...)))
(define-syntax own-ellipsis
  (syntax-rules ::: () ((_ ... a :::) '(a ::: ...))))
(check (own-ellipsis 1 2 3) '(2 3 1))
(define-syntax ring
  (syntax-rules () ((_) '#0=(a . #0#))))
(check (let ((r (ring))) (eq? r (cdr r))) #t)

;; Macros that define macros.
(define-syntax define-constant
  (syntax-rules ()
    ((_ name value)
     (begin (define hidden value) (define-syntax name (syntax-rules () ((_) hidden)))))))
(define-constant one 1)
(define-constant two 2)
(check (let ((hidden 0)) (list (one) (two))) '(1 2))

;; A top-level keyword that is defined again changes from there on.
(define-syntax version (syntax-rules () ((_) 1)))
(define (early) (version))
(define-syntax version (syntax-rules () ((_) 2)))
(define (middle) (version))
(define (version) 3)
(check (list (early) (middle) (version)) '(1 2 3))

(check-report)
