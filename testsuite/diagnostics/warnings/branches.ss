;; RUN: jird check %s
;; STATUS: 1
;; What the flow analysis must prove, and must not.
(import :std/types)
(export #t)

(def (constructed) (compiler-typecase (cons 'a 'b) ((pair symbol symbol) 'ok)))
(def (joined flag) (compiler-typecase (if flag 1 "one") ((or fixnum string) 'ok)))
(def (overlap-is-not-proof flag) (compiler-typecase (if flag 1 "one") (fixnum 'ok)))
(def (raise-adds-nothing flag) (compiler-typecase (if flag 1 (error "no")) (fixnum 'ok)))
(def (may-overflow s) (compiler-typecase (* (string-length s) 4611686018427387903) (fixnum 'ok)))

(def (both-branches flag)
  (let ((x (if flag 'name 1.5)))
    (if (symbol? x)
      (compiler-typecase x (symbol 'ok))
      (compiler-typecase x (flonum 'ok)))))

(def (fact-ends-at-join x)
  (when (string? x) (display x))
  (compiler-typecase x (string 'ok)))

(def (truthy s)
  (let ((n (string->number s)))
    (if n
      (compiler-typecase n (number 'ok))
      (compiler-typecase n (false 'ok)))))

(def (through-and x y)
  (and (pair? x) (not (not (char? y)))
       (compiler-typecase (cons y x) ((pair char pair) 'ok))))

(def (through-or x)
  (when (or (string? x) (symbol? x))
    (compiler-typecase x ((or string symbol) 'ok))))

(def (early-exit x)
  (unless (vector? x) (error "need a vector" x))
  (compiler-typecase x (vector 'ok)))

(def (through-alias x)
  (let ((y x))
    (when (char? y)
      (compiler-typecase x (char 'ok)))))

(def (whole-flonums x)
  (when (integer? x)
    (compiler-typecase x (integer 'ok))))

(def (negated x)
  (if (pair? x)
    (car x)
    (cdr x)))

(def (last-clause x)
  (cond ((number? x) (+ x 1))
        ((string? x) (string-length x))
        (else (- x))))

(sig split (-> (list-of symbol) symbol))
(def (split l)
  (if (pair? l)
    (compiler-typecase l ((pair symbol (list-of symbol)) (car l)))
    (compiler-typecase l (null 'empty))))
;; CHECK-NOT: .ss:
;; CHECK: .ss:9:34: error: no clause of this `compiler-typecase` covers the type (or fixnum string)
;; CHECK-NOT: .ss:
;; CHECK: .ss:11:23: error: no clause of this `compiler-typecase` covers the type integer
;; CHECK-NOT: .ss:
;; CHECK: .ss:21:3: error: no clause of this `compiler-typecase` covers the type any
;; CHECK-NOT: .ss:
;; CHECK: .ss:48:5: error: no clause of this `compiler-typecase` covers the type (or integer flonum)
;; CHECK-NOT: .ss:
;; CHECK: .ss:53:5: warning: `cdr` needs a pair, but gets anything but a pair
;; CHECK-NOT: .ss:
;; CHECK: .ss:58:15: warning: `-` needs a number, but gets anything but a number or a string
;; CHECK-NOT: .ss:
