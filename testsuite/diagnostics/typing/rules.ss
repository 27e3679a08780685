;; RUN: jird check %s
;; STATUS: 1
;; What each rule of signed code rejects. programs/types-rules.ss has what it accepts.
(import :std/types :std/sort "../../programs/lib/ledger")
(defrule (signed e) (lambda () (the any e)))
;; Signatures, modes and the unknown type
(sig orphan char)
(sig renamed (forall (a b) (-> a b a)))
(def (renamed x y) (the a y))
(signed (the (list-of (-> char char)) (list (lambda (c) (string-length c)))))
(signed (string-length (unsigned (char-upcase "a"))))
(def (u1) (book 1))
(def (u2) (map spend '()))
(def (u3) (at-most? 1 2))
;; Arrows, products and unions
(sig grow (and (-> integer integer) (-> string string)))
(def (grow x) (if (string? x) 0 x))
(signed (grow #\a))
(signed (the (-> (rest char) char) (lambda (c) c)))
(signed (the (values char char) (values #\a)))
(signed (vector-set! (the (vector-of char) (vector #\a)) 0 1))
(signed (the (-> (Maybe string) fixnum) (lambda (s) (string-length s))))
(sig shared (Maybe string))
(def shared #f)
(def (clear!) (set! shared #f))
(signed (when shared (clear!) (string-length shared)))
(sig half? (predicate (or string symbol)))
(def (half? x) (string? x))
(signed (the (-> (or (Result char) string) any) (lambda (r) (or (Ok? r) (string-length r)))))
;; Variables, schemes, rank and existentials
(signed (char-upcase (id (id "a"))))
(signed (lambda (f) (f (list f))))
(signed (let (f (id id)) (make-string (f 1) (f #\a))))
(sig on-both (-> (forall (a) (-> a a)) any))
(def (on-both f) (f 1))
(signed (on-both char-upcase))
(signed (the (forall ((n <= real)) (-> n n)) (lambda (x) (+ x 1))))
(signed (lambda (y) (on-both (lambda (x) y))))
(signed (let (x (unpack ((s) x (the (exists (s) s) (pack (char) #\a))) x)) 1))
(signed (the (exists (s) (pair s s)) (pack (char) (cons #\a 1))))
;; Aliases, recursive types, data and indexes
(define-type Extra (Both char char))
(define-type (Mixed r) (pair r (record & r)))
(define-type Unguarded (mu t (or t char)))
(signed (the (mu t (or integer (list-of t))) '(1 (2 ("3")))))
(signed (cases (Ok 1) ((Ok x) x)))
(signed (the (-> (Sink integer) (Sink real)) (lambda (s) s)))
(signed (the (-> (Rep integer) (Rep real)) (lambda (r) r)))
(signed (cases (Ok 1) ((Int) 1) (else 2)))
(sig leak (forall (a) (-> (Rep a) a integer)))
(def (leak rep x) (cases rep ((Int) x) ((Many inner) x)))
(sig after (forall (a) (-> (Rep a) a integer)))
(def (after rep x) (cases rep ((Int) x) (else 0)) x)
;; Type classes and residue
(define-instance (Ranked string) (def (below? a b) #t))
(define-instance (Same char))
(define-instance (Same (list-of symbol)) (def (same? a b) #t))
(signed (same? '(1.5) '(2.5)))
(signed (the (forall (a) (=> (Same a) (-> a any))) (lambda (x) (below? x x))))
(signed (let (f (lambda (x) (same? x x))) (f car)))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:7:{{[0-9]+}}: error: this `sig` must come before a definition of `orphan` in the same
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:9:{{[0-9]+}}: error: expected a, but found b
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:10:{{[0-9]+}}: error: expected string, but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:11:{{[0-9]+}}: error: expected char, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:12:{{[0-9]+}}: error: `book` takes a capability, so only signed code may name it; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:13:{{[0-9]+}}: error: `spend` takes a linear argument, so only signed code may name
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:14:{{[0-9]+}}: error: `at-most?` needs an instance of a type class, so only signed
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:17:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:18:{{[0-9]+}}: error: expected (or integer string), but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:19:{{[0-9]+}}: error: this procedure does not take all the arguments of (-> (rest
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:20:{{[0-9]+}}: error: expected (values char char), but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:21:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:22:{{[0-9]+}}: error: expected string, but found (or false string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected string, but found (or false string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:28:{{[0-9]+}}: error: this must prove (not (or symbol string)) when it is false, but
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:29:{{[0-9]+}}: error: expected string, but found (or string (Result char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:31:{{[0-9]+}}: error: expected char, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:32:{{[0-9]+}}: error: `f` would need a type that contains itself, or that its other
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:33:{{[0-9]+}}: error: expected integer, but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:36:{{[0-9]+}}: error: expected (-> a a), but found (-> char char)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:37:{{[0-9]+}}: error: expected a, but found real
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:38:{{[0-9]+}}: error: the type variable `a` would be known outside its scope
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:39:{{[0-9]+}}: error: the type variable `s` would be known outside its scope
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:40:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:42:{{[0-9]+}}: error: `(lambda (a) (pair a a))` takes 1 argument, not 2
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:43:{{[0-9]+}}: error: `r` is used as a type and as a row
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:44:{{[0-9]+}}: error: the variable of a `mu` must lie inside a container, a row or an
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:45:{{[0-9]+}}: error: expected (mu a (or integer (list-of a))), but found (list fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:46:{{[0-9]+}}: error: this `cases` has no clause for `Err`
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:47:{{[0-9]+}}: error: expected (Sink real), but found (Sink integer)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:48:{{[0-9]+}}: error: expected (Rep real), but found (Rep integer)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:49:{{[0-9]+}}: error: `Int` does not make a value of type (Result fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:51:{{[0-9]+}}: error: expected integer, but found (list-of a)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:53:{{[0-9]+}}: error: expected integer, but found a
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:55:{{[0-9]+}}: error: there is no instance (Same string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:56:{{[0-9]+}}: error: this instance of `Same` lacks the method `same?`
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:57:{{[0-9]+}}: error: the instance (Same (list-of symbol)) overlaps the earlier (Same
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:58:{{[0-9]+}}: error: there is no instance (Same flonum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:59:{{[0-9]+}}: error: there is no instance (Ranked a)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:60:{{[0-9]+}}: error: there is no instance (Same (-> (pair a any) a))
;; CHECK-NOT: {{error|warning}}:
