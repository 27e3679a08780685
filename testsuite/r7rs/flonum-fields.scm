;; Fields that hold only flonums survive collections and print as any others, whatever their bits.
(import (scheme base) (scheme write))

(define-record-type mote (make-mote x y next z unread) mote?
  (x x-of set-x!) (y y-of) (next next-of set-next!) (z z-of set-z!) (unread unread))

;; These subnormals have the low bits of each kind of pointer, of a header and of a moved object.
(define awkward (map (lambda (n) (* n 4.9406564584124654e-324)) '(3. 4. 5. 6. 7. 242. 250. 8442.)))

(define (chain count)
  (let loop ((i 0) (rest '()) (motes #f))
    (cond ((= i count) motes)
          ((null? rest) (loop i awkward motes))
          (else (loop (+ i 1) (cdr rest) (make-mote (car rest) (inexact i) motes 1e300 0.25))))))

(define (total motes field)
  (do ((m motes (next-of m)) (sum 0.0 (+ sum (field m)))) ((not m) sum)))

(define motes (chain 200000))
(do ((round 0 (+ round 1))) ((= round 8))
  (do ((m motes (next-of m))) ((not m))
    (set-z! m (* (z-of m) 0.5))
    (set-x! m (* (x-of m) -1.0)))
  (set-next! motes (chain 199999)))

(for-each (lambda (x) (write x) (newline))
          (list (/ (total motes x-of) 4.9406564584124654e-324)
                (total motes y-of)
                (= (z-of motes) (/ 1e300 256))
                (make-mote 1.5 -0.0 (make-mote 1e-300 +inf.0 #f 2.5 3.5) 1e300 4.5)))
