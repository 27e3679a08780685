;; RUN: jird check %s
;; STATUS: 1
;; Variance, instances, polymorphism and existentials, accepted and rejected side by side.
(import :std/types)
(defrule (signed type e) (lambda () (the type e)))
(def (unsigned x) x)
(sig id (forall (a) (-> a a)))
(def (id x) x)
(define-data (Option a) (None) (Some a))
(define-data (Either a b) (Left a) (Right b))
(define-data (Phantom a) (Ph))
(define-data (Cell a) (MkCell (box a)))
(define-data (Rose a) (Rose* a (list-of (Rose a))))
(define-data (Cont a) (K (-> (-> a void) void)))
(define-data Even (Z) (E Odd))
(define-data Odd (O Even))
(define-typeclass (Show a) (show (-> a string)))
(define-instance (Show integer) (def (show n) (number->string n)))
(define-instance (Show string) (def (show n) n))
(define-instance (forall (a) (=> (Show a) (Show (list-of a))))
  (def (show l) (string-join (map show l) " ")))
(define-instance (forall (a) (=> (Show a) (Show (Option a))))
  (def (show l) (cases l ((None) "") ((Some x) (show x)))))
(define-instance (forall (a b) (=> (Show a) (Show b) (Show (Either a b))))
  (def (show l) (cases l ((Left x) (show x)) ((Right x) (show x)))))
(signed (-> (Phantom fixnum) (Phantom integer)) (lambda (x) x))
(signed (-> (Rose fixnum) (Rose integer)) (lambda (x) x))
(signed (-> (Cont fixnum) (Cont integer)) (lambda (x) x))
(signed (-> (Cell fixnum) (Cell integer)) (lambda (x) x))
(signed Even (E (O (Z))))
(signed Even (E (Z)))
(signed string (show (Some '(1 2))))
(signed string (show (Left 1)))
(signed string (show (the (Either integer string) (Left 1))))
(signed string (show (list (Some 1) (None))))
(signed string (show (if (unsigned 1) 1 "a")))
(signed (list-of string) (map show '(1 2)))
(signed (list-of string) (map (lambda (x) (show x)) (list "a" "b")))
(signed (-> integer string) show)
(signed (-> char string) show)
(signed string (let ((s show)) (string-append (s 1) (s "a"))))
(signed string (let ((f (lambda (x y) (string-append (show x) (show y))))) (f 1 "a")))
(signed string (let () (def (f x) (show x)) (f 1) (f "a")))
(signed string (let () (def (f x) (show x)) (f 1.5)))
(signed string (show (+ 1 2)))
(signed string (show (length '(1))))
(signed string (apply show '(1)))
(signed any (let ((x 1)) (set! x 2) (show x)))
(signed (forall (a) (-> a a)) id)
(signed (forall (a) (-> a a)) (id id))
(signed (list-of (forall (a) (-> a a))) (list id (lambda (x) x)))
(signed (Option (forall (a) (-> a a))) (Some id))
(signed (-> (forall (a) (-> a a)) (forall (b) (-> b b))) (lambda (f) f))
(signed (-> (-> (forall (a) (-> a a)) fixnum) fixnum) (lambda (g) (g (lambda (x) x))))
(signed (-> (-> (forall (a) (-> a a)) fixnum) fixnum) (lambda (g) (g (lambda (x) 1))))
(signed (forall (a) (Option a)) (None))
(signed (forall (a) (list-of a)) '())
(signed (forall (a) (list-of a)) (list))
(signed (forall (a) (Option (-> a a))) (Some (lambda (x) x)))
(signed any (let ((b (box '()))) (set-box! b '(1))))
(signed any (let ((n (None))) (the (Option char) n) (the (Option string) n)))
(signed (exists (s) (pair s (-> s string))) (pack (integer) (cons 1 show)))
(signed (-> (exists ((s <= real)) s) real) (lambda (p) (unpack ((s) x p) (+ x 1))))
(signed (-> (exists (s) s) (exists (t) (list t)))
  (lambda (p) (unpack ((s) x p) (pack (s) (list x)))))
(signed (-> (exists (s) s) any) (lambda (p) (unpack ((s) x p) x)))
(signed (-> (exists (s) (pair s (-> s any))) any)
  (lambda (p) (unpack ((s) x p) (unpack ((t) y p) ((cdr x) (car y))))))
(signed (exists (s) s) 1)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected (Phantom integer), but found (Phantom fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:31:{{[0-9]+}}: error: expected Odd, but found Even
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:33:{{[0-9]+}}: error: nothing says which instance of `Show` this needs; give a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:36:{{[0-9]+}}: error: there is no instance (Show (or fixnum string))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:40:{{[0-9]+}}: error: there is no instance (Show char)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:44:{{[0-9]+}}: error: there is no instance (Show flonum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:48:{{[0-9]+}}: error: this needs an instance of `Show` for the unknown type `?`; give
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:50:{{[0-9]+}}: error: only a `lambda`, a literal, a variable, a handler or a
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:52:{{[0-9]+}}: error: expected (forall (a) (-> a a)), but found (-> a a)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:55:{{[0-9]+}}: error: expected a, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:58:{{[0-9]+}}: error: only a `lambda`, a literal, a variable, a handler or a
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:60:{{[0-9]+}}: error: expected null, but found (list fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:68:{{[0-9]+}}: error: expected (pair s any), but found (pair t (-> t any))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:69:{{[0-9]+}}: error: expected (exists (a) a), but found fixnum
;; CHECK-NOT: {{error|warning}}:
