;; RUN: jird check %s
;; STATUS: 1
;; Unions, products, refinements and classes, accepted and rejected side by side.
(import :std/types :std/assert :std/srfi/8)
(defrule (signed type e) (lambda () (the type e)))
(define-data (Option a) (None) (Some a))
(def (pos? n) (> n 0))
(signed (-> (or string fixnum) fixnum) (lambda (x) (cond ((string? x) 0) (else x))))
(signed (-> (or string fixnum) fixnum) (lambda (x) (let ((y x)) (if (string? y) 0 x))))
(signed (-> (or string fixnum) fixnum) (lambda (x) (let ((t (string? x))) (if t 0 x))))
(signed (-> (or string fixnum) fixnum) (lambda (x) (when (string? x) (raise 1)) x))
(signed (-> (or string fixnum) fixnum) (lambda (x) (assert! (fixnum? x)) x))
(signed (-> (or string fixnum char) fixnum) (lambda (x) (if (or (string? x) (char? x)) 0 x)))
(signed (-> any fixnum) (lambda (x) (if (list? x) (length x) 0)))
(signed (-> any real) (lambda (x) (if (integer? x) x 0)))
(signed (-> any integer) (lambda (x) (if (integer? x) x 0)))
(signed (-> any integer) (lambda (x) (if (exact-integer? x) x 0)))
(signed (-> string fixnum) (lambda (x) (if (string? x) 0 (car x))))
(signed (-> (or symbol string) string) (lambda (x) (case x ((a b) (symbol->string x)) (else "x"))))
(signed (-> (or eof string) string) (lambda (x) (if (eof-object? x) "" x)))
(signed (-> (or void string) string) (lambda (x) (if (void? x) "" x)))
(signed (-> (list-of integer) integer) (lambda (l) (match l ([] 0) ([a] a) ([a b . r] (+ a b)))))
(signed (-> (list integer string) string) (lambda (l) (with ([a b] l) b)))
(signed (-> (list integer string) string) (lambda (l) (cadr l)))
(signed (-> (vector integer string) string) (lambda (l) (vector-ref l 1)))
(signed (-> (vector integer string) fixnum string) (lambda (l i) (vector-ref l i)))
(signed (-> (pair integer string) void) (lambda (l) (set-car! l "a")))
(signed (-> (vector-of integer) void) (lambda (l) (vector-fill! l "a")))
(signed (-> (vector-of integer) (vector-of string) void) (lambda (l m) (vector-copy! l 0 m)))
(signed (-> (vector-of integer) any) (lambda (l) (for-each (cut vector-set! l <> "a") '(0))))
(signed integer (let-values (((a b) (floor/ 7 2))) (+ a b)))
(signed integer (receive (a . b) (values 1 2 3) a))
(signed string (receive (a . b) (values 1 2 3) a))
(signed integer (let () (defvalues (a b) (values 1 "a")) a))
(signed integer (let () (defvalues (a b) (values 1 "a")) b))
(signed (values) (values))
(signed (where integer pos?) 3)
(signed (where integer pos?) -3)
(signed (-> integer (Maybe (where integer pos?))) (lambda (n) (and (pos? n) n)))
(signed (-> (where integer pos?) (where integer pos?)) (lambda (n) (+ n 1)))
(signed (-> (where (where integer odd?) pos?) (where integer odd?)) (lambda (n) n))
(signed (-> (where integer odd?) (where real odd?)) (lambda (n) n))
(signed (-> integer (where (where integer odd?) pos?))
  (lambda (n) (if (and (odd? n) (pos? n)) n 1)))
(signed (where integer positive?) 3)
(signed (where integer zero?) 0)
(signed (where string string-empty?) "")
(signed (where list pair?) '(1))
(signed (-> (Option integer) integer) (lambda (o) (match o ((? None?) 0) (_ 1))))
(signed (-> any integer) (lambda (o) (if (Some? o) (cases o ((Some x) 1) ((None) 0)) 1)))
(signed (-> (list-of (or string char)) (list-of string)) (lambda (l) (filter string? l)))
(defstruct point ((x : :flonum) y))
(defstruct (p3 point) (z))
(defclass named ((name : :string)))
(signed (-> point flonum) (lambda (p) (point-x p)))
(signed (-> point string) (lambda (p) (point-x p)))
(signed (-> p3 point) (lambda (p) p))
(signed (-> point p3) (lambda (p) p))
(signed (-> point any) (lambda (p) (if (p3? p) (p3-z p) 0)))
(signed (-> point any) (lambda (p) (set! (point-x p) "a")))
(signed (-> point flonum) (lambda (p) (match p ((point x y) x))))
(signed (-> point string) (lambda (p) (match p ((point x y) x))))
(signed (-> point string) (lambda (p) (using (p : point) p.x)))
(signed (-> point string) (lambda ((p : point)) p.x))
(signed point (point 1.0 2))
(signed point (point "a" 2))
(signed named (named name: 1))
(signed (-> named string) (lambda (p) (row-select p name:)))
(signed (-> named any) (lambda (p) (row-extend p z: 1)))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:16:{{[0-9]+}}: error: expected integer, but found (or integer flonum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected (vector-of string), but found (vector integer string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:27:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:28:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:29:{{[0-9]+}}: error: expected (vector-of integer), but found (vector-of string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:30:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:33:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:35:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:38:{{[0-9]+}}: error: expected (where integer pos?), but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:40:{{[0-9]+}}: error: expected (where integer pos?), but found integer
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:56:{{[0-9]+}}: error: expected string, but found flonum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:58:{{[0-9]+}}: error: expected p3, but found point
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:60:{{[0-9]+}}: error: expected flonum, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:62:{{[0-9]+}}: error: expected string, but found flonum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:63:{{[0-9]+}}: error: expected string, but found flonum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:64:{{[0-9]+}}: error: expected string, but found flonum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:66:{{[0-9]+}}: error: expected flonum, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:67:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:69:{{[0-9]+}}: error: expected (record & _), but found named
;; CHECK-NOT: {{error|warning}}:
