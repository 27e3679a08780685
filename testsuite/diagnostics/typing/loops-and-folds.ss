;; RUN: jird check %s
;; STATUS: 1
;; The items of `for`, accumulators, tests given to `filter`, and overloads with classes.
(import :std/types :std/iter :std/sort)
(defrule (signed type e) (lambda () (the type e)))
(define-data (Option a) (None) (Some a))
(define-typeclass (Show a) (show (-> a string)))
(define-instance (Show integer) (def (show n) (number->string n)))
(define-instance (Show string) (def (show n) n))
(def (pos? n) (> n 0))
(signed (-> (list-of string) any) (lambda (l) (for (x l) (+ x 1))))
(signed (-> (list-of string) any) (lambda (l) (for (x (in-list l)) (+ x 1))))
(signed (-> (list-of string) any) (lambda (l) (for (x l) (displayln (show x)))))
(signed (-> (vector-of string) any) (lambda (l) (for (x l) (+ x 1))))
(signed (-> (vector-of string) any) (lambda (l) (for (x (in-vector l)) (+ x 1))))
(signed (-> string any) (lambda (l) (for ((x l) (i (in-naturals))) (char-upcase x) (show i))))
(signed (-> string any) (lambda (l) (for (i (in-range (string-length l))) (fx+ i 1))))
(signed (-> string any) (lambda (l) (for (i (in-range 0.0 1.0 0.1)) (fl+ i 1.0))))
(signed (-> string any) (lambda (l) (for (i (in-iota 3)) (string-length i))))
(signed (-> (table-of symbol string) any)
  (lambda (t) (for ((values k v) (in-hash t)) (symbol->string k) (string-length v))))
(signed (-> (table-of symbol string) any)
  (lambda (t) (for ((values k v) (in-hash t)) (string-length k))))
(signed (-> (table-of symbol string) any) (lambda (t) (for ((values k v) t) (string-length k))))
(signed (-> (table-of symbol string) any) (lambda (t) (for (k (in-hash-keys t)) (string-length k))))
(signed (-> (list-of (pair symbol string)) any) (lambda (t) (for ([k . v] t) (string-length k))))
(signed (-> (list-of (Maybe string)) any) (lambda (t) (for (x t when x) (string-length x))))
(signed (-> (list-of (Maybe string)) any) (lambda (t) (for (x t) (when x (string-length x)))))
(signed (-> (list-of (or char string)) any)
  (lambda (t) (for ((x t) when (string? x)) (string-length x))))
(signed (-> (list-of string) (list-of fixnum)) (lambda (l) (for/collect (x l) (string-length x))))
(signed (-> (list-of string) (list-of char)) (lambda (l) (for/collect (x l) (string-length x))))
(signed (-> (list-of string) (list-of (list-of char)))
  (lambda (l) (for/collect (x l) (for/collect (c x) c))))
(signed (-> (list-of string) any) (lambda (l) (sort (for/collect (x l) x) <)))
(signed (-> (list-of string) integer) (lambda (l) (for/fold (n 0) (x l) (+ n (string-length x)))))
(signed (-> (list-of string) any) (lambda (l) (for* ((x l) (c x)) (string-length c))))
(signed (-> any any) (lambda (l) (for (x l) (string-length x))))
(signed (-> (list-of (Maybe string)) (list-of string)) (lambda (l) (filter identity l)))
(signed (-> (list-of (or char string)) (list-of string)) (lambda (l) (remove char? l)))
(signed (-> (list-of (or char string)) (list-of string)) (lambda (l) (filter char? l)))
(signed (-> (list-of any) (Maybe string)) (lambda (l) (find string? l)))
(signed (-> (list-of any) (list-of (Option any))) (lambda (l) (filter Some? l)))
(signed (-> (list-of integer) (list-of (where integer pos?))) (lambda (l) (filter pos? l)))
(signed (-> (list-of string) any) (lambda (l) (filter zero? l)))
(signed (-> (list-of (or char string)) (values (list-of char) (list-of string)))
  (lambda (l) (partition char? l)))
(signed (-> (list-of integer) (pair integer integer))
  (lambda (l) (let (r (foldl (lambda (x a) (cons (+ x (car a)) (+ 1 (cdr a)))) (cons 0 0) l)) r)))
(signed (-> (list-of fixnum) fixnum) (lambda (l) (let (r (foldl fx+ 0 l)) r)))
(signed (-> (list-of string) (Option string))
  (lambda (l) (let (r (foldl (lambda (x a) (Some x)) (None) l)) r)))
(signed (-> (list-of string) (list-of string))
  (lambda (l) (let (r (foldl (lambda (x a) (cons x a)) ["a"] l)) r)))
(signed (-> (list-of string) any) (lambda (l) (foldl (lambda (x a) (+ x a)) 0 l)))
(sig ov (and (-> integer string) (-> string string)))
(def (ov x) (show x))
(sig ov3 (and (-> (list-of integer) any) (-> (list-of string) any)))
(def (ov3 x) (map show x))
(sig ov4 (forall (a) (=> (Show a) (and (-> (list-of a) any) (-> integer any)))))
(def (ov4 x) (if (number? x) (show x) (map show x)))
(signed (-> integer integer integer) max)
(signed (-> (list-of flonum) flonum) (lambda (l) (foldl + 0.0 l)))
(signed (-> (list-of real) real) (lambda (l) (foldl + 0 l)))
(signed (-> (list-of real) any) (lambda (l) (let (s (foldl + 0 l)) (displayln s))))
(signed (-> (list-of string) any)
  (lambda (l) (let (s (foldl (lambda (x a) (cons x a)) [] l)) (displayln s))))
(signed (-> (list-of string) any) (lambda (l) (let (s (foldl cons [] l)) (displayln s))))
(signed (-> (list-of string) any)
  (lambda (l) (let (s (foldl (lambda (x a) (if a a x)) #f l)) (displayln s))))
(sig ov2 (and (forall (a) (=> (Show a) (-> (list-of a) string))) (-> char string)))
(def (ov2 x) (if (char? x) "c" (show x)))
(define-data Dup (D1) (D1))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:11:{{[0-9]+}}: error: expected number, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:12:{{[0-9]+}}: error: expected number, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:14:{{[0-9]+}}: error: expected number, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:15:{{[0-9]+}}: error: expected number, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:19:{{[0-9]+}}: error: expected string, but found integer
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:23:{{[0-9]+}}: error: expected string, but found symbol
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:24:{{[0-9]+}}: error: expected string, but found symbol
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:25:{{[0-9]+}}: error: expected string, but found symbol
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected string, but found symbol
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:32:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:35:{{[0-9]+}}: error: expected (-> string string any), but found (-> real (rest real)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:37:{{[0-9]+}}: error: expected string, but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:41:{{[0-9]+}}: error: expected (list-of string), but found (list-of char)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:45:{{[0-9]+}}: error: expected (-> string any), but found (-> number boolean)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:55:{{[0-9]+}}: error: expected number, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:59:{{[0-9]+}}: error: this depends on types, and the outer shapes of the arguments do
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:72:{{[0-9]+}}: error: the class constraints in (and (-> char string) (forall (a) (=>
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:73:{{[0-9]+}}: error: `D1` is bound twice
;; CHECK-NOT: {{error|warning}}:
