;; RUN: jird check %s
;; STATUS: 1
;; Types and effects pass through the common macros and library procedures.
(import :std/types :std/iter :std/sugar :std/srfi/1)
(defrule (signed e) (lambda () (the any e)))
(define-effect Ask (ask (-> integer)))
(define-data (Option a) (None) (Some a))
(signed (the (-> (list-of char) string) (lambda (l) (match l ([x . r] x) (_ "")))))
(signed (the (-> (list-of (pair symbol char)) string)
             (lambda (l) (let (e (assq 'a l)) (if e (cdr e) "")))))
(signed (the (-> any) (lambda () (for (x '(1 2)) (ask)))))
(signed (the (-> any) (lambda () (try (ask) (catch (e) 1)))))
(signed (the (-> any) (lambda () (try (ask) (finally 1)))))
(signed (the (-> any) (lambda () (unwind-protect (ask) 1))))
(signed (the (-> any) (lambda () (let/cc k (ask)))))
(signed (the (-> any) (lambda () (do ((i 0 (+ i 1))) ((> i 2)) (ask)))))
(signed (the (-> any) (lambda () (apply ask '()))))
(signed (the (-> any) (lambda () (call-with-values ask list))))
(signed (the (-> any) (lambda () (while (> (ask) 0) 1))))
(signed (the (-> any) (lambda () (def (f n) (if (= n 0) (ask) (f 0))) (f 1))))
(signed (the (-> (-> integer))
             (lambda () (handle (handler Ask ((ask) k (k 1))) (lambda () (ask))))))
(signed (the string (for/collect (x '(1 2)) x)))
(signed (for (x '("a")) (string-length x)))
(signed (the string (try 1 (catch (e) "a"))))
(signed (the string (let/cc k (k 1) "a")))
(signed (the string (case 1 ((1) "a"))))
(signed (the string (parameterize () 1)))
(signed (the (list-of string) `(1 ,"a")))
(signed (the (list-of string) [1 '("a") ...]))
(signed (the (-> (table-of char integer) (table-of char real)) (lambda (t) t)))
(signed (the string (hash-ref (hash (a 1)) 'a)))
(signed (the (-> (Option char) char) (lambda (o) (cases o ((Some x) x) ((Some y) y) ((None) #\a)))))
(signed (the (-> (Maybe (Option char)) any)
             (lambda (o) (if (Some? o) (cases o ((Some x) (char-upcase x)) (else 1)) 0))))
(signed (the (-> (list-of integer) (list-of integer))
             (lambda (l) (let go ((l l) (r [])) (if (null? l) r (go (cdr l) (cons (car l) r)))))))
(signed (the (list-of integer) (for/collect (x (in-range 3)) (* x x))))
(signed (the (-> (list-of (or string char)) (list-of string))
             (lambda (l) (filter-map (lambda (x) (and (string? x) x)) l))))
(signed (the (-> (list-of integer) integer) (lambda (l) (apply + l))))
(signed (the (-> (list-of integer) integer) (lambda (l) (apply max 0 l))))
(signed (the (-> (list-of integer) integer) (lambda (l) (if (null? l) 0 (last l)))))
(signed (the (-> string integer) (lambda (s) (cond ((string-index s #\a) => 1+) (else 0)))))
(signed (the (-> (Maybe string) integer) (lambda (s) (alet (x s) (string-length x)) 0)))
(signed (the (-> (table-of symbol integer) integer)
             (lambda (t) (cond ((hash-get t 'a) => (lambda (n) (+ n 1))) (else 0)))))
(signed (the (-> integer (vector-of integer))
             (lambda (n) (let (v (make-vector n n)) (vector-set! v 0 (+ n 1)) v))))
(signed (the string (string-index "a" #\a)))
(signed (the (list-of string) (delete-duplicates '(1 2))))
(signed (the (-> any) (lambda () (drop-while (lambda (x) (ask)) '(1)))))
(define-data Only (Sole char))
(signed (the (-> (or Only string) any) (lambda (x) (or (Sole? x) (string-length x)))))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:8:{{[0-9]+}}: error: expected string, but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:10:{{[0-9]+}}: error: expected (pair any string), but found (pair symbol char)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:11:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:12:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:13:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:14:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:15:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:16:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:17:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:18:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:19:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:20:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:22:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:23:{{[0-9]+}}: error: expected string, but found (list-of fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:25:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:26:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:27:{{[0-9]+}}: error: expected string, but found void
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:28:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:29:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:30:{{[0-9]+}}: error: expected string, but found fixnum
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:31:{{[0-9]+}}: error: expected (table-of char real), but found (table-of char integer)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:32:{{[0-9]+}}: error: expected (table-of a string), but found (table-of symbol fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:50:{{[0-9]+}}: error: expected string, but found (or false fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:51:{{[0-9]+}}: error: expected (list-of string), but found (list fixnum fixnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:52:{{[0-9]+}}: error: this performs `! Ask`, but no effect may be performed here; add
;; CHECK-NOT: {{error|warning}}:
