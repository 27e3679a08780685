;; RUN: jird check %s
;; STATUS: 1
;; Grades, capabilities and rows, accepted and rejected side by side.
(import :std/types)
(defrule (signed type e) (lambda () (the type e)))
(def (unsigned x) x)
(sig id (forall (a) (-> a a)))
(def (id x) x)
(define-data (Option a) (None) (Some a))
(define-capability write)
(signed (-> (linear (-> char)) char) (lambda (f) (let ((g f)) (g))))
(signed (-> (linear (-> char)) char) (lambda (f) (let ((g f)) (g) (f))))
(signed (-> (linear (-> char)) any) (lambda (f) (unsigned f)))
(signed (-> (linear (-> char)) any) (lambda (f) (id f)))
(signed (-> (linear (-> char)) any) (lambda (f) (Some f)))
(signed (-> (linear (-> char)) any) (lambda (f) (record x: f)))
(signed (-> (linear (-> char)) any) (lambda (f) (let loop ((i 0)) (f) (loop i))))
(signed (-> (linear (-> char)) any) (lambda (f) (for-each (lambda (x) (f)) '(1))))
(signed (-> (linear (-> char)) (values (linear (-> char)) fixnum)) (lambda (f) (values f 1)))
(signed (-> (linear (-> char)) any) (lambda (f) (let-values (((g n) (values f 1))) n)))
(signed (-> (linear (-> char)) any) (lambda (f) (let-values (((g n) (values f 1))) (g))))
(signed (-> (linear (-> char)) any) (lambda (f) (values f 1) 1))
(signed (-> (linear (-> char)) any) (lambda (f) (and (unsigned 1) (f))))
(signed (-> (linear string) any) (lambda (f) (string-length f)))
(signed (-> (linear string) (linear string)) (lambda (f) f))
(signed (-> (linear string) string) (lambda (f) f))
(signed (-> (unused string) (unused string)) (lambda (f) f))
(signed (-> (unused string) any) (lambda (f) (if f 1 2)))
(signed (-> (unused (-> char)) any) (lambda (f) (f)))
(signed (-> (-> (linear string)) any) (lambda (f) (f) 1))
(signed (-> (-> (linear string)) any) (lambda (f) (let ((x (f))) 1)))
(signed (-> (linear string) (rest any) any) (lambda l 1))
(signed (list-of (linear string)) '())
(signed (cap write fixnum) (unsigned 1))
(signed (list-of (cap write fixnum)) (unsigned 1))
(signed (-> (cap write fixnum) integer) (lambda (x) (+ x 1)))
(signed (-> (cap write fixnum) (cap write integer)) (lambda (x) (+ x 1)))
(signed (-> (cap write fixnum) (cap write integer)) (lambda (x) (id x)))
(signed (cap write fixnum) (id (unsigned 1)))
(signed (cap write fixnum) (let loop () 1))
(signed any (unsigned (the (-> (cap write fixnum) any) (lambda (x) x))))
(signed (record x: integer) (row-restrict (record x: 1 y: 2) y:))
(signed (record x: integer y: string) (row-extend (row-restrict (record x: 1 y: 2) y:) y: "a"))
(signed (-> (record x: integer & _) any) (lambda (r) (row-extend r y: 1)))
(signed (-> (or (record x: integer) (record x: string y: char)) (or integer string))
  (lambda (r) (row-select r x:)))
(signed integer (let ((getx (lambda (r) (row-select r x:)))) (getx (record x: 1 y: 2))
                  (getx (record x: 1))))
(signed any (let ((getx (lambda (r) (row-select r x:)))) (getx (record y: 2))))
(signed any (let ((ext (lambda (r) (row-extend r x: 1)))) (ext (record y: 2))))
(signed any (let ((ext (lambda (r) (row-extend r x: 1)))) (ext (record x: 2))))
(signed integer (let ((f (lambda (v) (cases v ((a: x) x) ((b: y) 0))))) (f (variant a: 1))))
(signed any (let ((f (lambda (v) (cases v ((a: x) x) ((b: y) 0))))) (f (variant c: 1))))
(signed integer (let ((f (lambda (v) (cases v ((Some x) x) ((None) 0))))) (f (Some 1))))
(signed (-> (variant a: char) any) (lambda (v) (cases v ((a: x) x) ((b: y) (car y)))))
(signed (record x: char y: char) (record x: #\a z: #\b))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:12:{{[0-9]+}}: error: `f` is linear, but is used a second time here
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:13:{{[0-9]+}}: error: expected ?, but found (linear (-> char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:14:{{[0-9]+}}: error: expected a, but found (linear (-> char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:15:{{[0-9]+}}: error: expected a, but found (linear (-> char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:16:{{[0-9]+}}: error: expected any, but found (linear (-> char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:17:{{[0-9]+}}: error: this procedure uses the linear `f`, so it cannot have the type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:18:{{[0-9]+}}: error: this procedure uses the linear `f`, so it cannot have the type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:20:{{[0-9]+}}: error: `g` is linear, but is not used
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:22:{{[0-9]+}}: error: this result of type (values (linear (-> char)) fixnum) may not
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:23:{{[0-9]+}}: error: `f` is linear, but only some of these branches use it
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:24:{{[0-9]+}}: error: expected string, but found (linear string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected string, but found (linear string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:28:{{[0-9]+}}: error: expected any, but found (unused string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:29:{{[0-9]+}}: error: expected a procedure, but found (unused (-> char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:30:{{[0-9]+}}: error: this result of type (linear string) may not be dropped
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:31:{{[0-9]+}}: error: `x` is linear, but is not used
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:32:{{[0-9]+}}: error: a list of the remaining arguments cannot hold (or (linear
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:33:{{[0-9]+}}: error: only `values` may hold a `linear` or `unused` type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:34:{{[0-9]+}}: error: expected (cap write fixnum), but found ?
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:35:{{[0-9]+}}: error: expected (list-of (cap write fixnum)), but found ?
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:37:{{[0-9]+}}: error: expected (cap write integer), but found integer
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:39:{{[0-9]+}}: error: expected (cap write fixnum), but found ?
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:40:{{[0-9]+}}: error: expected (cap write fixnum), but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:44:{{[0-9]+}}: error: this row must lack `y:`, but may have it
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:49:{{[0-9]+}}: error: expected (record x: a & _), but found (record y: fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:51:{{[0-9]+}}: error: this row must lack `x:`, but may have it
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:53:{{[0-9]+}}: error: expected (variant a: a b: b), but found (variant c: fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:56:{{[0-9]+}}: error: expected (record x: char y: char), but found (record x: char z:
;; CHECK-NOT: {{error|warning}}:
