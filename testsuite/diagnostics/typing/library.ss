;; RUN: jird check %s
;; STATUS: 1
;; Common uses of the library are accepted, and have types that catch mistakes.
(import :std/types :std/sugar :std/sort :std/format :std/srfi/1 :std/srfi/13 :std/misc/list
        :std/misc/hash :std/misc/ports :std/pregexp :std/error)
(defrule (signed type e) (lambda () (the type e)))
(define-data (Option a) (None) (Some a))
(signed fixnum (format "~a" 1))
(signed (-> string fixnum) (lambda (f) (format f 1)))
(signed string (string-trim-both " a "))
(signed string (string-trim " a " (lambda (c) (char=? c #\a))))
(signed string (string-trim " a " #\a))
(signed string (string-trim " a " char-set:digit))
(signed (Maybe integer) (string-index "a" char-alphabetic?))
(signed any (string-count "a" (lambda (c) (+ c 1))))
(signed string (string-pad (number->string 1) 4))
(signed string (string-join (string-tokenize "a b") "-"))
(signed (list-of (list integer string)) (zip '(1) '("a")))
(signed (list-of string) (read-file-lines "a"))
(signed (-> port (list-of string)) (lambda (p) (read-all p read-line)))
(signed (-> (list-of string)) (lambda () (call-with-input-file "a" read-all-as-lines)))
(signed string (call-with-output-string (lambda (p) (write 1 p))))
(signed any (parameterize ((current-output-port (open-output-string))) 1))
(signed (-> (table-of symbol integer) (list-of (pair symbol integer)))
  (lambda (t) (hash->list/sort t (lambda (a b) #t))))
(signed (-> (table-of symbol (list-of integer)) any)
  (lambda (t) (hash-update! t 'a (cut cons 1 <>) [])))
(signed (-> (table-of symbol (list-of integer)) any) (lambda (t) (hash-ensure-ref t 'a list)))
(signed (-> (table-of symbol (list-of integer)) (list-of integer)) (lambda (t) (hash-ref t 'a [])))
(signed (list-of integer) (with-list-builder (put!) (put! 1) (put! 2)))
(signed (-> (list-of integer) any) (lambda (l) (let (x []) (push! 1 x) (pop! x))))
(signed (-> (list-of integer) (list-of integer)) (lambda (l) (take (sort l >) 2)))
(signed (-> (list-of integer) integer) (lambda (l) (reduce max 0 l)))
(signed (-> (list-of integer) integer) (lambda (l) (first l)))
(signed (-> (list-of integer) integer) (lambda (l) (list-ref l 2)))
(signed (-> (list-of (list-of integer)) (list-of integer)) (lambda (l) (apply append l)))
(signed (-> (list-of string) string) (lambda (l) (apply string-append l)))
(signed (-> (list-of (pair string integer)) (list-of string)) (lambda (l) (map car l)))
(signed (-> (list-of (pair string integer)) any)
  (lambda (l) (sort l (lambda (a b) (< (cdr a) (cdr b))))))
(signed (-> (list-of integer) (list-of string)) (lambda (l) (map number->string l)))
(signed (-> (list-of integer) (list-of integer)) (lambda (l) (map + l l)))
(signed (-> (list-of integer) (list-of integer)) (lambda (l) (map abs l)))
(signed (-> (list-of integer) (list-of integer)) (lambda (l) (map 1+ l)))
(signed (-> (list-of integer) (list-of (pair integer integer))) (lambda (l) (map cons l l)))
(signed (-> (list-of integer) (list-of (Option integer))) (lambda (l) (map Some l)))
(signed (-> (list-of integer) any) (lambda (l) (for-each displayln l)))
(signed (-> (list-of integer) real) (lambda (l) (/ (apply + l) (length l))))
(signed (-> string (Maybe string)) (lambda (s) (match (pregexp-match "(a)" s) ([_ x] x) (_ #f))))
(signed (-> string integer) (lambda (s) (let (n (string->number s)) (if (exact-integer? n) n 0))))
(signed (-> string any)
  (lambda (s) (try (string-length s) (catch (Error? e) (error-message e)) (finally 1))))
(signed (-> (Maybe string) integer) (lambda (s) (if-let (x s) (string-length x) 0)))
(signed (-> (Maybe string) any) (lambda (s) (when-let (x s) (string-length x))))
(signed (-> (Maybe string) (Maybe integer)) (lambda (s) (and-let* ((x s)) (string-length x))))
(signed (-> string integer) (lambda (s) (chain s (string-length <>) (+ <> 1))))
(signed (-> integer (vector-of integer)) (lambda (n) (make-vector n 0)))
(signed (-> integer (vector-of (list-of integer))) (lambda (n) (make-vector n [])))
(signed (-> integer (vector-of (vector-of integer)))
  (lambda (n) (vector-map (lambda (x) (make-vector n 0)) (make-vector n #f))))
(signed (-> integer integer) (lambda (n) (let/cc return (when (> n 0) (return 1)) 2)))
(signed (-> integer any) (lambda (n) (+ 1 (let/cc return (when (> n 0) (return 1)) 2))))
(signed (-> integer integer) (lambda (n) (do ((i 0 (+ i 1)) (s 0 (+ s i))) ((= i n) s))))
(signed (-> integer symbol) (lambda (n) (cond ((< n 0) 'a) ((> n 0) 'b))))
(signed (-> integer void) (lambda (n) (when (< n 0) (display 1))))
(signed (-> integer void) (lambda (n) (unless (< n 0) (printf "a"))))
(signed (-> port void) (lambda (n) (close-port n)))
(signed (-> string void) (lambda (n) (string-set! n 0 #\a)))
(signed any (let (t (make-hash-table)) (hash-put! t 'a 1) (hash-put! t 'b 2) (+ 1 (hash-ref t 'a))))
(signed any (let (t (make-hash-table)) (hash-update! t 'a 1+ 0)
              (hash-for-each (lambda (k v) (+ v 1)) t)))
(signed any (let (v (make-vector 3 #f)) (vector-set! v 0 "a")))
(signed flonum (sqrt 2.0))
(signed flonum (* 2 1.5))
(signed (-> flonum flonum) (lambda (x) (+ (sin x) (exp x))))
(signed integer (expt 2 10))
(signed integer (exact (round 2.5)))
(signed string (with-output-to-string (lambda () (display 1))))
(signed fixnum (with-output-to-string (lambda () (display 1))))
(signed fixnum (string-upcase "a"))
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:8:{{[0-9]+}}: error: expected fixnum, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:9:{{[0-9]+}}: error: expected fixnum, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:15:{{[0-9]+}}: error: expected number, but found char
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:34:{{[0-9]+}}: error: expected (pair integer any), but found (list-of integer)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:64:{{[0-9]+}}: error: expected symbol, but found void
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:72:{{[0-9]+}}: error: expected false, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:73:{{[0-9]+}}: error: expected flonum, but found (or flonum cpxnum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:74:{{[0-9]+}}: error: expected flonum, but found (or fixnum flonum)
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:79:{{[0-9]+}}: error: expected fixnum, but found string
;; CHECK-NOT: {{error|warning}}:
;; CHECK: .ss:80:{{[0-9]+}}: error: expected fixnum, but found string
;; CHECK-NOT: {{error|warning}}:
