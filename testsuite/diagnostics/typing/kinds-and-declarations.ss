;; RUN: jird check %s
;; STATUS: 1
;; Classes of functions on types, kinds, and declarations in bodies, accepted and rejected.
(import :std/types)
(defrule (signed type e) (lambda () (the type e)))
(def (unsigned x) x)
(sig id (forall (a) (-> a a)))
(def (id x) x)
(define-data (Option a) (None) (Some a))
(define-typeclass (Show a) (show (-> a string)))
(define-instance (Show integer) (def (show n) (number->string n)))
(define-effect Ask (ask (-> integer)))
(define-effect (State s) (get (-> s)) (put (-> s void)))
(define-typeclass (Monad m) (ret (forall (a) (-> a (m a))))
  (bind (forall (a b) (-> (m a) (-> a (m b)) (m b)))))
(define-instance (Monad Option) (def (ret x) (Some x))
  (def (bind m f) (cases m ((None) (None)) ((Some x) (f x)))))
(define-instance (Monad list-of) (def (ret x) [x]) (def (bind m f) (apply append (map f m))))
(sig twice (forall (m a) (=> (Monad m) (-> (m a) (m (pair a a))))))
(def (twice m) (bind m (lambda (x) (bind m (lambda (y) (ret (cons x y)))))))
(signed (Option (pair fixnum fixnum)) (twice (Some 1)))
(signed (list-of (pair fixnum fixnum)) (twice '(1 2)))
(signed any (twice #\a))
(signed (Option integer) (bind (Some 1) (lambda (x) (ret (+ x 1)))))
(signed any (bind (Some 1) (lambda (x) [x])))
(define-data (Fix f) (In (f (Fix f))))
(define-data (ListF a r) (NilF) (ConsF a r))
(signed (Fix Option) (In (Some (In (None)))))
(signed (Fix (lambda (r) (ListF char r))) (In (ConsF #\a (In (NilF)))))
(define-type Bad1 (Fix char))
(define-type Bad2 (Option Option))
(define-type Bad3 (-> char ! Option))
(define-type Bad4 (-> char ! State))
(define-type Bad5 (-> Ask char))
(define-type Bad6 (=> (Option char) char))
(define-type Bad7 (cap Ask char))
(define-type Bad8 (Show char))
(define-type Bad9 (where char nothing?))
(define-type Bad10 (forall (f) (-> (f char) f)))
(define-type Bad11 (handler Show char char))
(define-type Bad12 (-> char ! Ask Ask))
(define-type Dup char)
(define-type Dup char)
(define-effect Dup2 (op1 (-> char)))
(define-data Dup2 (Zed))
(define-type A1 (list-of B1))
(define-type B1 (list-of A1))
(define-data Bad (Mk a))
(define-data (Bad13 a a) (Mk2 a))
(define-instance (Show fixnum) (def (show n) ""))
(define-instance (Nope char) (def (show n) ""))
(define-instance (Show char) (def (show n) "") (def (extra) 1))
(define-instance (forall (a) (Show (box a))) (def (show n) (show (unbox n))))
(define-typeclass (Amb a) (amb (-> string)))
(signed string (amb))
(sig needs-amb (forall (a) (=> (Show a) string)))
(def needs-amb "a")
(signed string needs-amb)
(sig local (-> integer))
(def (local)
  (define-type L integer)
  (define-data (Two a) (Tw a a))
  (sig helper (forall (a) (-> (Two a) a)))
  (def (helper t) (cases t ((Tw a b) a)))
  (if (Tw? 1) 0 (the L (helper (Tw 1 2)))))
(def (unsigned-outer y)
  (sig inner (-> string))
  (def (inner) 1)
  (inner))
(sig scoped (forall (a) (-> a (list-of a))))
(def (scoped x) (sig go (-> a (list-of a))) (def (go y) [x y]) (go x))
(sig poly-rec (forall (a) (-> a integer integer)))
(def (poly-rec x n) (if (= n 0) 0 (poly-rec (cons x x) (- n 1))))
(sig assigned-poly (forall (a) (-> a a)))
(def assigned-poly id)
(signed any (set! assigned-poly (lambda (x) 1)))
(sig top integer)
(def top (ask))
(sig withc (-> integer string))
(def (withc (n : :integer)) => :string n)
(signed (-> (values integer integer)) (lambda () (if (unsigned 1) (values 1 2) (values 1 "a"))))
(signed any (let-values (((a b c) (values 1 2))) a))
(signed (predicate string) string?)
(signed (predicate string) symbol?)
(signed (predicate (list-of string)) (lambda (x) (list? x)))
(signed (-> (variant a: char b: string) (variant b: string))
  (lambda (v) (cases v ((a: c) (variant b: "")) (else v))))
(signed (-> (Option char) any) (lambda (v) (cases v ((a: c) 1) (else v))))
(signed (-> (or (Option char) string) any) (lambda (v) (cases v ((Some c) 1) (else v))))
(signed (-> never char) (lambda (v) (cases v)))
(signed (-> (variant) char) (lambda (v) (cases v)))
(signed (handler Ask char char) (handler Ask ((ask) k (k 1) (k 2))))
(signed (handler Ask char string) (handler Ask ((ask) k (k 1)) (return c (string c))))
(signed (handler (State char) char char) (handler Ask ((ask) k (k 1))))
(signed (-> (handler Ask char string ! (State char)) string) (lambda (h) (handle h #\a)))
(signed (-> (handler Ask char string) string ! (State char)) (lambda (h) (handle h (get))))
(signed any (handle 1 2))
(signed (-> (rest (Maybe string)) any) (lambda l (map (lambda (x) (and x (string-length x))) l)))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:23:{{[0-9]+}}: error: expected (a b), but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:25:{{[0-9]+}}: error: expected (Option b), but found (list fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:30:{{[0-9]+}}: error: expected a function of 1 type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:31:{{[0-9]+}}: error: `(lambda (a) (Option a))` needs arguments to be a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:32:{{[0-9]+}}: error: `Option` is not an effect
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:33:{{[0-9]+}}: error: `State` takes 1 argument, not 0
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:34:{{[0-9]+}}: error: `Ask` is not a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:35:{{[0-9]+}}: error: `Option` is not a type class
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:36:{{[0-9]+}}: error: `Ask` is not a capability
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:37:{{[0-9]+}}: error: `Show` is not a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:38:{{[0-9]+}}: error: `nothing?` is not a predicate
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:39:{{[0-9]+}}: error: `f` is used as a function of 1 type and as a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:40:{{[0-9]+}}: error: `Show` is not an effect
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:43:{{[0-9]+}}: error: `Dup` is bound twice
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:45:{{[0-9]+}}: error: `Dup2` is bound twice
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:47:{{[0-9]+}}: error: `A1` is defined in terms of itself; use `mu` or `define-data`
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:48:{{[0-9]+}}: error: `a` is not a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:49:{{[0-9]+}}: error: `a` appears twice
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:50:{{[0-9]+}}: error: the instance (Show fixnum) overlaps the earlier (Show integer)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:51:{{[0-9]+}}: error: `Nope` is not a type class
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:52:{{[0-9]+}}: error: `extra` is not a method of `Show`
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:53:{{[0-9]+}}: error: there is no instance (Show a)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:55:{{[0-9]+}}: error: nothing says which instance of `Amb` this needs; give a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:58:{{[0-9]+}}: error: nothing says which instance of `Show` this needs; give a type
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:68:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:76:{{[0-9]+}}: error: expected a, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:78:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:80:{{[0-9]+}}: error: expected string, but found integer
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:81:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:82:{{[0-9]+}}: error: expected 3 value(s), but found (values fixnum fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:84:{{[0-9]+}}: error: expected (predicate string), but found (predicate symbol)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:85:{{[0-9]+}}: error: this must prove (list-of string) when it is true, but its
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:88:{{[0-9]+}}: error: `a:` does not make a value of type (Option char)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:89:{{[0-9]+}}: error: expected (Option a), but found (or string (Option char))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:94:{{[0-9]+}}: error: expected (handler (State char) char char), but found (handler
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:95:{{[0-9]+}}: error: this performs `! (State char)`, but no effect may be performed
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:96:{{[0-9]+}}: error: this performs `! (State char)`, but only `! Ask` may be
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:97:{{[0-9]+}}: error: expected a handler, but found fixnum
;; CHECK-NOT: {{error|warning}}:
