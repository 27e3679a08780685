;; Allocation with a large live heap: a persistent balanced map, with old versions kept alive.
(import (scheme base) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define-record-type node
  (make-node key value left right height)
  node?
  (key key) (value value) (left left) (right right) (height node-height))

(define (height tree) (if tree (node-height tree) 0))

(define (with-children tree l r)
  (make-node (key tree) (value tree) l r (+ 1 (max (height l) (height r)))))

(define (rotate-right tree l r) (with-children l (left l) (with-children tree (right l) r)))
(define (rotate-left tree l r) (with-children r (with-children tree l (left r)) (right r)))
(define (tilt tree) (- (height (left tree)) (height (right tree))))

(define (balance tree l r)
  (case (- (height l) (height r))
    ((2) (rotate-right tree (if (< (tilt l) 0) (rotate-left l (left l) (right l)) l) r))
    ((-2) (rotate-left tree l (if (> (tilt r) 0) (rotate-right r (left r) (right r)) r)))
    (else (with-children tree l r))))

(define (update tree k change default)
  (cond ((not tree) (make-node k (change default) #f #f 1))
        ((< k (key tree)) (balance tree (update (left tree) k change default) (right tree)))
        ((> k (key tree)) (balance tree (left tree) (update (right tree) k change default)))
        (else (make-node k (change (value tree)) (left tree) (right tree) (height tree)))))

(define (lookup tree k default)
  (cond ((not tree) default)
        ((< k (key tree)) (lookup (left tree) k default))
        ((> k (key tree)) (lookup (right tree) k default))
        (else (value tree))))

(define (tree-fold f total tree)
  (if tree
      (tree-fold f (f (key tree) (value tree) (tree-fold f total (left tree))) (right tree))
      total))

(define accounts 400000)
(define snapshots (make-vector 8 #f))

(define ledger
  (let loop ((time 0) (tree #f))
    (when (= 0 (modulo time 20000))
      (vector-set! snapshots (modulo (quotient time 20000) (vector-length snapshots)) tree))
    (if (= time 300000)
        tree
        (let* ((account (random-below accounts))
               (entry (vector time (random-below 1000))))
          (loop (+ time 1) (update tree account (lambda (log) (cons entry log)) '()))))))

(define (log-total log)
  (if (null? log) 0 (+ (vector-ref (car log) 1) (log-total (cdr log)))))

(report "height:" (height ledger) "accounts:" (tree-fold (lambda (k log n) (+ n 1)) 0 ledger))
(report "snapshot totals:"
        (vector-map (lambda (tree) (tree-fold (lambda (k log sum) (+ sum (log-total log))) 0 tree))
                    snapshots))
(do ((n 0 (+ n 1)) (entries 0 (+ entries (length (lookup ledger (random-below accounts) '())))))
    ((= n 200000) (report "entries seen:" entries)))
