;; RUN: jird check %s
;; Thirty bugs of the kinds that programs have.
(export #t)

(defstruct account (owner balance))
(defstruct ticket (seat))
(defclass Job ((priority : :fixnum := 0)))

(def (greeting name) (string-append "Hello, " name))
(def (area w h) (* w h))
(def (lookup key table) (let (entry (assq key table)) (if entry (cdr entry) (cdr entry))))
(def (label n) (string-append "item " (+ n 1)))
(def (swapped s) (string-ref 0 s))
(def (forgot-argument w) (area w))
(def (extra-parentheses a b) ((+ a b)))
(def (symbol-for-string) (greeting 'world))
(def (length-of-string s) (+ (string-length s) (length s)))
(def (result-of-for-each l) (length (for-each display l)))
(def (result-of-store v) (vector-ref (vector-set! v 0 1) 0))
(def (wrong-branch l) (if (null? l) (car l) 0))
(def (off-by-one) (let (v (make-vector 3 0)) (vector-ref v 3)))
(def (char-for-string s) (string=? (string-ref s 0) "a"))
(def (procedure-for-result) (+ area 1))
(def (wrong-struct) (account-balance (make-ticket 1)))
(def (missing-slot) (make-account "Ada"))
(def (divides-by-zero n) (let (d 0) (modulo n d)))
(def (wrong-accumulator l)
  (let loop ((l l) (total "0"))
    (if (null? l)
      (- total)
      (loop (cdr l) total))))
(def (counter-as-list n)
  (do ((i 0 (+ i 1))) ((= i n))
    (display (car i))))
(def (assigned-only-strings flag)
  (let (text "a")
    (when flag (set! text "b"))
    (+ text 1)))
(def (in-closure x) (and (string? x) (lambda () (vector-length x))))
(def (after-loop v)
  (let loop ((i 0)) (when (< i (vector-length v)) (loop (+ i 1))))
  (string-length v))
(def (even-length? l) (if (null? l) #t (odd-length? (cdr l))))
(def (odd-length? l) (if (null? l) #f (even-length? (cdr l))))
(def (mutual) (odd-length? "abc"))
(def (padded s (width 8)) (make-string (- width (string-length s))))
(def (too-many-optionals) (padded "a" 1 2))
(def (through-optional) (padded 'a))
(def (breaks-slot-contract (job : Job)) (set! job.priority "high"))
(def (against-annotation (n : :fixnum)) (set! n "one") n)
(def (out-of-reach f) (let (p (cons 1 2)) (f) (string-length (car p))))
(def limit 10)
(def (global-as-procedure) (limit))
(car limit)
;; CHECK-NOT: .ss:
;; CHECK: .ss:11:77: warning: `cdr` needs a pair, but gets #f
;; CHECK-NOT: .ss:
;; CHECK: .ss:12:16: warning: `string-append` needs a string as argument 2, but gets a number
;; CHECK-NOT: .ss:
;; CHECK: .ss:13:18: warning: `string-ref` needs a string, but gets the number 0
;; CHECK-NOT: .ss:
;; CHECK: .ss:14:26: warning: `area` takes 2 arguments, but gets 1
;; CHECK-NOT: .ss:
;; CHECK: .ss:15:30: warning: the operator is a number, which cannot be called
;; CHECK-NOT: .ss:
;; CHECK: .ss:16:26: warning: `greeting` needs a string, but gets a symbol
;; CHECK-NOT: .ss:
;; CHECK: .ss:17:48: warning: `length` needs a list, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:18:29: warning: `length` needs a list, but gets void
;; CHECK-NOT: .ss:
;; CHECK: .ss:19:26: warning: `vector-ref` needs a vector, but gets void
;; CHECK-NOT: .ss:
;; CHECK: .ss:20:37: warning: `car` needs a pair, but gets the empty list
;; CHECK-NOT: .ss:
;; CHECK: .ss:21:46: warning: `vector-ref` needs a fixnum from 0 to 2 as its index, but gets the num
;; CHECK-NOT: .ss:
;; CHECK: .ss:22:26: warning: `string=?` needs a string, but gets a character
;; CHECK-NOT: .ss:
;; CHECK: .ss:23:29: warning: `+` needs a number, but gets a procedure
;; CHECK-NOT: .ss:
;; CHECK: .ss:24:21: warning: `account-balance` needs an instance of `account`, but gets an instance
;; CHECK-NOT: .ss:
;; CHECK: .ss:25:21: warning: `make-account` takes 2 arguments, but gets 1
;; CHECK-NOT: .ss:
;; CHECK: .ss:26:37: warning: `modulo` divides by an exact zero
;; CHECK-NOT: .ss:
;; CHECK: .ss:30:7: warning: `-` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:34:14: warning: `car` needs a pair, but gets the number 0
;; CHECK-NOT: .ss:
;; CHECK: .ss:38:5: warning: `+` needs a number, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:39:49: warning: `vector-length` needs a vector, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:42:3: warning: `string-length` needs a string, but gets a vector
;; CHECK-NOT: .ss:
;; CHECK: .ss:45:15: warning: `odd-length?` needs a list, but gets a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:47:27: warning: `padded` takes 1 or 2 arguments, but gets 3
;; CHECK-NOT: .ss:
;; CHECK: .ss:48:25: warning: `padded` needs a string, but gets a symbol
;; CHECK-NOT: .ss:
;; CHECK: .ss:49:47: warning: priority must be of type :fixnum, but is a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:50:41: warning: `n` is declared to be a fixnum, but is set to a string
;; CHECK-NOT: .ss:
;; CHECK: .ss:51:47: warning: `string-length` needs a string, but gets a fixnum
;; CHECK-NOT: .ss:
;; CHECK: .ss:53:28: warning: `limit` is the number 10, which cannot be called
;; CHECK-NOT: .ss:
;; CHECK: .ss:54:1: warning: `car` needs a pair, but gets the number 10
;; CHECK-NOT: .ss:
