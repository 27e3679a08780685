;; RUN: jird check %s
;; STATUS: 1
;; What each rule of signed code rejects. programs/types-rules.ss has what it accepts.
(import :std/types :std/sort "../../programs/lib/ledger")
(defrule (signed e) (lambda () (the any e)))
(define-effect Ask (ask (-> integer)))
;; Rows and protocols
(signed (the (record a: real) (record a: 1 b: 2)))
(signed (record a: 1 a: 2))
(signed (the (forall (r) (-> (record & r) any)) (lambda (r) (row-extend r a: 1))))
(signed (the (-> (record a: any & _) any) (lambda (r) (row-extend r b: 1))))
(signed (row-select (row-restrict (record a: 1) a:) a:))
(signed (the (-> (variant a: any & _) any) (lambda (v) (cases v ((a: x) x)))))
(signed (the (variant a: char) (variant a: 1)))
(signed (the Priced (record price: "free")))
(defstruct gift ((price : :string)))
(signed (the Priced (make-gift "free")))
;; Effects and handlers
(signed (the (-> any) (lambda () (map (lambda (x) (ask)) '(1)))))
(signed (the (-> any) (lambda () (let loop ((i 0)) (when (< i (ask)) (loop 1))))))
(signed (the (-> any) (lambda () (def (f) (ask)) (f))))
(signed (the (-> any) (lambda () (parameterize (((unsigned 1) 2)) (ask)))))
(signed (the (-> any ! (Cell char)) (lambda () (store 1))))
(signed (the (-> any) (lambda () (handle (handler Ask ((ask) k (k (ask)))) 1))))
(signed (handle (handler Ask ((ask) k (k "one"))) (ask)))
(signed (handle (handler Abort ((abort why) k (k 1))) 1))
(signed (the char (handle (handler Ask ((ask) k 0)) #\a)))
(signed (handler (Cell char) ((fetch) k (k #\a))))
;; Refinements, grades and capabilities
(signed (digit 12))
(signed (the (-> integer any) (lambda (n) (when (odd? n) (digit n)))))
(signed (the (-> (unused char) any) (lambda (c) (char-upcase c))))
(signed (the (-> (unused char) any) (lambda (c) (unsigned c))))
(signed (the (-> (unused char) any) (lambda (c) (if c 1 2))))
(signed (the (-> (linear (-> integer)) any) (lambda (f) 1)))
(signed (the (-> (linear (-> integer)) any) (lambda (f) (list f))))
(signed (the (-> (linear (-> integer)) any any) (lambda (f x) (when x (f)))))
(signed (the (-> (linear (-> integer)) any) (lambda (f) (let (g (lambda () (f))) (g) (g)))))
(signed (the (-> (linear (-> integer)) any) (lambda (f) (let loop () (f) (loop)))))
(signed (the (-> (linear (-> integer)) any) (lambda (f) (map (lambda (x) (f)) '(1 2)))))
(signed (the (-> (linear (-> integer)) any) (lambda (f) (handler Ask ((ask) k (k (f)))))))
(signed (book 1))
(signed (book (unsigned 1)))
(signed (book (+ (audit 1) 1)))
(signed (the (list-of (cap audited integer)) (unsigned '(1))))
(signed (book (id (unsigned 1))))
(signed (let (n 1) (set! n 2) (book n)))
;; Registries
(signed (the Nowhere 1))
(define-data Twin (One))
(define-type Twin char)
;; CHECK-NOT: error:
;; CHECK: .ss:8:{{[0-9]+}}: error: expected (record a: real), but found (record a: fixnum b: fixnum)
;; CHECK-NOT: error:
;; CHECK: .ss:9:{{[0-9]+}}: error: `a:` appears twice
;; CHECK-NOT: error:
;; CHECK: .ss:10:{{[0-9]+}}: error: this row must lack `a:`, but may have it
;; CHECK-NOT: error:
;; CHECK: .ss:11:{{[0-9]+}}: error: this row must lack `b:`, but may have it
;; CHECK-NOT: error:
;; CHECK: .ss:12:{{[0-9]+}}: error: there is no label `a:` in (record)
;; CHECK-NOT: error:
;; CHECK: .ss:13:{{[0-9]+}}: error: (variant a: any & _) may have other labels, so this `cases`
;; CHECK-NOT: error:
;; CHECK: .ss:14:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: error:
;; CHECK: .ss:15:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: error:
;; CHECK: .ss:17:{{[0-9]+}}: error: expected (record price: integer & _), but found gift
;; CHECK-NOT: error:
;; CHECK: .ss:19:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: error:
;; CHECK: .ss:20:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: error:
;; CHECK: .ss:21:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: error:
;; CHECK: .ss:22:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: error:
;; CHECK: .ss:23:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: error:
;; CHECK: .ss:24:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: error:
;; CHECK: .ss:25:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: error:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected a, but found fixnum
;; CHECK-NOT: error:
;; CHECK: .ss:27:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: error:
;; CHECK: .ss:28:{{[0-9]+}}: error: this handler of `Cell` has no clause for `store`
;; CHECK-NOT: error:
;; CHECK: .ss:30:{{[0-9]+}}: error: expected (where integer small?), but found fixnum
;; CHECK-NOT: error:
;; CHECK: .ss:31:{{[0-9]+}}: error: expected (where integer small?), but found integer
;; CHECK-NOT: error:
;; CHECK: .ss:32:{{[0-9]+}}: error: expected char, but found (unused char)
;; CHECK-NOT: error:
;; CHECK: .ss:33:{{[0-9]+}}: error: expected ?, but found (unused char)
;; CHECK-NOT: error:
;; CHECK: .ss:34:{{[0-9]+}}: error: expected any, but found (unused char)
;; CHECK-NOT: error:
;; CHECK: .ss:35:{{[0-9]+}}: error: `f` is linear, but is not used
;; CHECK-NOT: error:
;; CHECK: .ss:36:{{[0-9]+}}: error: expected any, but found (linear (-> integer))
;; CHECK-NOT: error:
;; CHECK: .ss:37:{{[0-9]+}}: error: `f` is linear, but only some of these branches use it
;; CHECK-NOT: error:
;; CHECK: .ss:38:{{[0-9]+}}: error: `g` is linear, but is used a second time here
;; CHECK-NOT: error:
;; CHECK: .ss:39:{{[0-9]+}}: error: this procedure uses the linear `f`, so it cannot have the type
;; CHECK-NOT: error:
;; CHECK: .ss:40:{{[0-9]+}}: error: this procedure uses the linear `f`, so it cannot have the type
;; CHECK-NOT: error:
;; CHECK: .ss:41:{{[0-9]+}}: error: a clause may run any number of times, so it cannot use the
;; CHECK-NOT: error:
;; CHECK: .ss:42:{{[0-9]+}}: error: expected (cap audited integer), but found fixnum
;; CHECK-NOT: error:
;; CHECK: .ss:43:{{[0-9]+}}: error: expected (cap audited integer), but found ?
;; CHECK-NOT: error:
;; CHECK: .ss:44:{{[0-9]+}}: error: expected (cap audited integer), but found integer
;; CHECK-NOT: error:
;; CHECK: .ss:45:{{[0-9]+}}: error: expected (list-of (cap audited integer)), but found ?
;; CHECK-NOT: error:
;; CHECK: .ss:46:{{[0-9]+}}: error: expected (cap audited integer), but found ?
;; CHECK-NOT: error:
;; CHECK: .ss:47:{{[0-9]+}}: error: expected (cap audited integer), but found ?
;; CHECK-NOT: error:
;; CHECK: .ss:49:{{[0-9]+}}: error: `Nowhere` is not a type
;; CHECK-NOT: error:
;; CHECK: .ss:51:{{[0-9]+}}: error: `Twin` is bound twice
;; CHECK-NOT: error:
