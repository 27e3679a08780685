;; RUN: jird check %s
;; STATUS: 1
;; What is inferred for local procedures, and what the clauses of `match` know.
(import :std/types)
(defrule (signed type e) (lambda () (the type e)))
(define-effect Ask (ask (-> integer)))
(define-effect Log (log! (-> string void)))
(signed (-> integer) (lambda () (let ((twice (lambda (f x) (f (f x))))) (twice 1+ 1))))
(signed (-> any) (lambda ()
                   (let ((twice (lambda (f x) (f (f x))))) (twice 1+ 1) (twice string-upcase "a"))))
(signed (-> any) (lambda () (let ((both (lambda (f g) (f) (g)))) (both newline newline))))
(signed (-> any) (lambda () (let ((both (lambda (f g) (f) (g)))) (both newline ask))))
(signed (-> any ! Ask) (lambda () (let ((both (lambda (f g) (f) (g)))) (both newline ask))))
(signed (-> any ! Ask Log)
  (lambda () (let ((both (lambda (f g) (f) (log! "") (g)))) (both newline ask))))
(signed (-> any ! Ask)
  (lambda () (let ((both (lambda (f g) (f) (log! "") (g)))) (both newline ask))))
(signed (-> fixnum) (lambda ()
                      (let ((comp (lambda (f g) (lambda (x) (f (g x))))))
                        ((comp string-length symbol->string) 'a))))
(signed (-> any) (lambda ()
                   (let ((k (lambda (f) (handle (handler Ask ((ask) k (k 1))) (f))))) (k ask))))
(signed (-> any) (lambda ()
                   (let ((s (lambda (f g x) ((f x) (g x))))) (s (lambda (a) (lambda (b) a)) 1+ 1))))
(signed (-> integer) (lambda () (let ((add (lambda (a b) (+ a b)))) (add 1 2))))
(signed (-> any) (lambda () (let ((add (lambda (a b) (+ a b)))) (add 1.5 2))))
(signed (-> any) (lambda () (let ((sq (lambda (a) (* a a)))) (sq 1.5))))
(signed (-> flonum flonum) (lambda (y) (def (sq a) (* a a)) (sq y)))
(signed (-> string) (lambda () (let ((f (lambda (x) (if (string? x) x "no")))) (f 1))))
(signed (-> any) (lambda () (let ((f (lambda (x) (if (pair? x) (car x) 0)))) (f 1) (f '(1)))))
(signed (-> any) (lambda () (let ((f (lambda (x) (and x (string-length x))))) (f #f) (f "a"))))
(signed (-> any) (lambda ()
                   (let ((f (lambda (l) (if (null? l) 0 (+ 1 (car l)))))) (f '()) (f '(1)))))
(signed (-> any) (lambda () (let ((f (lambda (l) (map car l)))) (f '((1 . 2))))))
(signed (-> any) (lambda () (let ((f (lambda (p) (+ (car p) (cdr p))))) (f '(1 . 2)))))
(signed (-> any) (lambda () (let ((f (lambda (v) (vector-set! v 0 1)))) (f (vector 1)))))
(signed (-> (list-of integer) (list-of integer)) (lambda (l) (match l ([x ...] x))))
(signed (-> (list-of (list symbol integer)) string) (lambda (l) (match l ([[a b] ...] 1))))
(signed (-> (list-of integer) (-> char char))
  (lambda (l) (match l ([1 2] (lambda (c) c)) ((or [a] [_ a]) (lambda (c) (char-upcase c)))
                (_ (lambda (c) c)))))
(signed (-> (or string (list integer)) string)
  (lambda (l) (match l ((or [1] [2]) "a") ([_] "b") (x x))))
(signed (-> (list-of integer) string)
  (lambda (l) (match l ((or [a] [_ a]) (string-append a)) (_ ""))))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:12:{{[0-9]+}}: error: expected (-> c), but found (-> integer ! Ask)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:17:{{[0-9]+}}: error: this performs `! Log & b`, but only `! Ask` may be performed
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:38:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:45:{{[0-9]+}}: error: expected string, but found integer
;; CHECK-NOT: {{error|warning}}:
