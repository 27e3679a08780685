;; RUN: jird check %s
;; STATUS: 1
;; Each rule has accepted code, and then rejected code.
(import :std/types :std/sort :std/format)
(def (unsigned x) x)
(sig same (forall (t) (-> t t)))
(def (same x) (the t x))
(def (a1) (the char (unsigned 1)))
(def (a2) (the char 1))
(def (b1) (the (-> pair any) (lambda (p) (car p))))
(def (b2) (the (-> any any) (lambda (p) (car p))))
(def (c1) (the (-> char (opt fixnum) char) (lambda (c (n 1)) c)))
(def (c2) (the (-> char char char) (lambda (c) c)))
(def (d1) (the string (let-values (((n s) (values 1 "s"))) s)))
(def (d2) (the void (set-box! (box 1) "s")))
(sig head (-> (Maybe (pair char any)) char))
(def (head p) (unless p (error "none")) (car p))
(sig word? (predicate string))
(def (word? x) (or (string? x) (char? x)))
(def (e1) (the any (let ((f (lambda (x) x))) (make-string (f 1) (f #\a)))))
(def (e2) (the any (lambda (f) (f f))))
(sig cell (forall (t) (box (list-of t))))
(def cell (box '()))
(sig hide (forall (r) (-> (forall (s) (-> s r)) r)))
(def (hide f) (f 0))
(def (f1) (the char (hide (lambda (s) #\a))))
(def (f2) (the any (hide (lambda (s) s))))
(def (g1) (the (exists (s) (list s)) (pack (char) (list #\a))))
(def (g2) (the (exists (s) (list s)) (pack (char) (list 1))))
(define-type (Two t) (list t t))
(define-type Loop (Two Loop))
(define-type Bare (box Two))
(def (h1) (the (mu t (or char (list-of t))) '((#\a) ())))
(def (i1) (the (where integer even?) 2))
(def (i2) (the (where integer even?) 3))
(sig once (-> (linear (-> char)) char))
(def (once f) (f))
(sig twice (-> (linear (-> char)) char))
(def (twice f) (f) (f))
(sig census (-> (list-of string) string))
(def (census words)
  (let (counts (the (table-of string integer) (make-hash-table)))
    (for-each (lambda (word) (hash-update! counts word 1+ 0)) words)
    (format "~a ~a" (foldl + 0 (hash-values counts)) (sort (hash-keys counts) string<?))))
(sig misfiled (-> (table-of string integer) void))
(def (misfiled counts) (hash-put! counts "a" "b"))
;; Loading the support of handlers must not make the errors above end the check.
(define-effect Ask (ask (-> char)))
(def (j1) (the (list-of (where integer even?)) '(2 4)))
(def (j2) (the any Ask))
;; CHECK-NOT: error:
;; CHECK: core.ss:9:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: error:
;; CHECK: core.ss:11:{{[0-9]+}}: error: expected
;; CHECK-NOT: error:
;; CHECK: core.ss:13:{{[0-9]+}}: error: this procedure does not take
;; CHECK-NOT: error:
;; CHECK: core.ss:15:{{[0-9]+}}: error: expected fixnum, but found string
;; CHECK-NOT: error:
;; CHECK: core.ss:19:{{[0-9]+}}: error: this must prove string
;; CHECK-NOT: error:
;; CHECK: core.ss:21:{{[0-9]+}}: error: `f` would need a type
;; CHECK-NOT: error:
;; CHECK: core.ss:23:{{[0-9]+}}: error: only a `lambda`
;; CHECK-NOT: error:
;; CHECK: core.ss:27:{{[0-9]+}}: error: the type variable
;; CHECK-NOT: error:
;; CHECK: core.ss:29:{{[0-9]+}}: error: expected char
;; CHECK-NOT: error:
;; CHECK: core.ss:31:{{[0-9]+}}: error: `Loop` is defined in terms of itself
;; CHECK-NOT: error:
;; CHECK: core.ss:32:{{[0-9]+}}: error: `(lambda (a) (list a a))` needs arguments
;; CHECK-NOT: error:
;; CHECK: core.ss:35:{{[0-9]+}}: error: expected (where integer even?)
;; CHECK-NOT: error:
;; CHECK: core.ss:39:{{[0-9]+}}: error: `f` is linear, but is used a second time
;; CHECK-NOT: error:
;; CHECK: core.ss:46:{{[0-9]+}}: error: expected integer, but found string
;; CHECK-NOT: error:
;; CHECK: core.ss:50:{{[0-9]+}}: error: `Ask` is part of a type
;; CHECK-NOT: error:
