;; RUN: jird check %s
;; Calls that cannot succeed, and near misses that can.
(export #t)

(def (wrong-first) (string-length 'name))
(def (wrong-second s) (string-ref s "0"))
(def (wrong-rest n) (+ n 1 "2"))
(def (too-few x) (cons x))
(def (too-many p) (car p p))
(def (not-callable) (let ((n 3)) (n 1)))
(def (from-result s) (car (string-length s)))
(def (local-arity x) (let ((f (lambda (a b) a))) (f x)))

(def (no-member-fits flag) (symbol->string (if flag 1 "one")))
(def (one-member-fits flag) (symbol->string (if flag 1 'one)))
(def (unknown-argument x) (symbol->string x))
(def (own-car) (let ((car string-length)) (car "abc")))
(def (raises-on-purpose x) (error "unsupported" x))

(def (dead-branch)
  (let ((n 5))
    (if (string? n)
      (string-length n)
      n)))

(def (reported-once)
  (let ((x (cdr "text")))
    (+ x 1)
    (string-length x)))

(def (caller-of-broken) (wrong-first))

(def (two) (values 1 "a"))
(def (right-count) (let-values (((n s) (two))) (+ n (string-length s))))
(def (wrong-count) (let-values (((a b c) (two))) a))
(def (wrong-position) (let-values (((n s) (two))) (string-length n)))
(def (values-as-number) (+ 1 (two)))
(def (values-kept-whole) (let ((both (two))) (call-with-values (lambda () both) list)))
(def (count-unknown f) (let-values (((a b c) (f))) a))
(def (counts-differ flag) (if flag (values) (two)))
;; CHECK-NOT: .ss:
;; CHECK: .ss:5:20: warning: `string-length` needs a string, but gets a symbol
;; CHECK-NOT: .ss:
;; CHECK: .ss:6:23: warning: `string-ref` needs a fixnum as its index, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:7:21: warning: `+` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:8:18: warning: `cons` takes 2 arguments, but gets 1
;; CHECK-NOT: .ss:
;; CHECK: .ss:9:19: warning: `car` takes 1 argument, but gets 2
;; CHECK-NOT: .ss:
;; CHECK: .ss:10:34: warning: `n` is the number 3, which cannot be called
;; CHECK-NOT: .ss:
;; CHECK: .ss:11:22: warning: `car` needs a pair, but gets a fixnum
;; CHECK-NOT: .ss:
;; CHECK: .ss:12:50: warning: `f` takes 2 arguments, but gets 1
;; CHECK-NOT: .ss:
;; CHECK: .ss:14:28: warning: `symbol->string` needs a symbol, but gets a fixnum or a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:27:12: warning: `cdr` needs a pair, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:35:34: warning: this binding takes 3 values, but gets 2
;; CHECK-NOT: .ss:
;; CHECK: .ss:36:51: warning: `string-length` needs a string, but gets a fixnum
;; CHECK-NOT: .ss:
;; CHECK: .ss:37:25: warning: `+` needs a number, but gets 2 values
;; CHECK-NOT: .ss:
