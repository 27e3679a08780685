;; RUN: jird check %s
;; STATUS: 1
;; Effects, and optional and keyword parameters, accepted and rejected side by side.
(import :std/types :std/iter :std/sort (only-in :scheme/base guard))
(defrule (signed type e) (lambda () (the type e)))
(def (unsigned x) x)
(define-effect Ask (ask (-> integer)))
(define-effect (State s) (get (-> s)) (put (-> s void)))
(define-effect (Yield a) (yield (-> a void)))
(signed (-> integer ! Ask) (lambda () (let ((f (lambda () (ask)))) (f))))
(signed (-> integer) (lambda () (let ((f (lambda () (ask)))) (f))))
(signed (-> integer) (lambda ()
                       (let ((f (lambda () (ask)))) (handle (handler Ask ((ask) k (k 1))) (f)))))
(signed (-> integer) (lambda () (let ((h (handler Ask ((ask) k (k 1))))) (handle h (ask)))))
(signed (-> integer) (lambda ()
                       (let ((h (handler Ask ((ask) k (k 1))))) (handle h "a") (handle h (ask)))))
(signed (-> integer) (lambda () (handle (handler Ask ((ask) k (k (ask)))) (ask))))
(signed (-> integer ! Ask) (lambda () (handle (handler Ask ((ask) k (k (ask)))) (ask))))
(signed (-> integer) (lambda () (handle (handler Ask ((ask) k (k 1)) (return x (ask))) 1)))
(signed (-> any) (lambda ()
                   (handle (handler (State char) ((get) k (k #\a)) ((put x) k (k (void))))
                     (put 1))))
(signed (-> char) (lambda ()
                    (handle (handler (State char) ((get) k (k #\a)) ((put x) k (k (void))))
                      (put #\b) (get))))
(signed (-> any ! (Yield real)) (lambda () (yield 1) (yield 1.5)))
(signed (-> any ! (Yield integer)) (lambda () (yield 1) (yield 1.5)))
(signed (-> (list-of integer) ! Ask) (lambda () (sort '(1 2) (lambda (a b) (< (ask) b)))))
(signed (-> any) (lambda () (vector-map (lambda (x) (ask)) #(1))))
(signed (-> any) (lambda () (assoc 1 '((1 . 2)) (lambda (a b) (ask)))))
(signed (-> any) (lambda () (call-with-output-string (lambda (p) (ask)))))
(signed (-> any) (lambda () (parameterize ((current-output-port (current-error-port))) (ask))))
(signed (-> any) (lambda () (guard (e (#t 1)) (ask))))
(signed (-> any) (lambda () (for/collect (x '(1)) (ask))))
(signed (-> any) (lambda () (unsigned (lambda () (ask)))))
(signed (-> any) (lambda () (let ((f ask)) (set! f f) (f))))
(signed (-> (-> any ! Ask) (-> any)) (lambda (f) f))
(signed (-> (-> any) (-> any ! Ask)) (lambda (f) f))
(signed (-> string (key fill: char) string) (lambda (s fill: (c #\a)) (make-string 1 c)))
(signed (-> string (key fill: char) string) (lambda (s fill: (c 1)) (make-string 1 c)))
(signed (-> string (opt char) string) (lambda (s (fill (string-ref s 0))) (make-string 1 fill)))
(signed (-> string (opt char) string) (lambda (s (fill s)) (make-string 1 fill)))
(signed (-> string string) (lambda (s fill: c) s))
(signed any (let ((f (lambda (s fill: (c #\a)) s))) (f 1 full: 2)))
(signed (and (-> fixnum fixnum) (-> fixnum fixnum string)) (case-lambda ((a) a) ((a b) "a")))
(signed (-> (rest integer) integer) (lambda l (foldl + 0 l)))
(signed (-> (rest integer) integer) +)
(sig kw (-> any (key a: char) any))
(def (kw x a: (a #\a)) x)
(signed any (kw #!key b: a: #\b))
(signed any (kw a: #\b #!rest b:))
(signed any (kw b: 1))
(signed (-> (key a: char) (key b: char) any) (lambda (#!key t) t))
(signed any (let ((f (lambda (x #!key t) t))) (f 1 a: 2)))
(signed (-> any) (lambda () (apply ask '())))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:11:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:17:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:19:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:22:{{[0-9]+}}: error: expected char, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:27:{{[0-9]+}}: error: expected integer, but found flonum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:29:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:30:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:31:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:32:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:33:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:34:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:37:{{[0-9]+}}: error: expected (-> any), but found (-> any ! Ask)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:40:{{[0-9]+}}: error: expected char, but found (or char fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:42:{{[0-9]+}}: error: expected char, but found (or char string)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:43:{{[0-9]+}}: error: this procedure does not take all the arguments of (-> string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:44:{{[0-9]+}}: error: `f` has the type (forall (a) (-> a (key fill: ?) a)), which does
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:52:{{[0-9]+}}: error: `kw` has the type (-> any (key a: char) any), which does not
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:55:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
