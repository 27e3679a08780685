;; What the flow analysis knows of contents and assigned variables ends wherever they may change.
(import :std/test :std/types)
(export facts-test)

(def (hide x) (vector-ref (make-vector 1 x) 0))
(def (spoil! pair) (set-car! pair "s"))
(defrule (known e) (compiler-typecase e (fixnum 'fixnum) (string 'string) (else 'unknown)))
;; Only preemption lets another thread run meanwhile.
(defrule (spin-until ready result) (let spin () (if ready result (spin))))

(def facts-test
  (test-suite "facts"
    (test-case "a fact lasts while nothing can store"
      (check (let (p (cons 1 2)) (hide 1) (known (car p))) => 'fixnum)
      (check (let (x 1) (set! x "s") (known x)) => 'string))
    (test-case "a store through an alias ends it"
      (check (let* ((p (cons 1 2)) (v (vector p))) (spoil! (vector-ref v 0)) (known (car p)))
             => 'unknown)
      (check (let* ((l [1]) (same (append [] l))) (spoil! same) (known (car l))) => 'unknown)
      (check (let* ((l [1]) (same (list-tail l 0))) (spoil! same) (known (car l))) => 'unknown)
      (check (let (l [1]) (with-catch spoil! (lambda () (raise l))) (known (car l))) => 'unknown)
      (check (let ((l [1]) (table (make-hash-table)))
               (hash-put! table 1 l)
               (spoil! (hash-ref table 1))
               (known (car l)))
             => 'unknown))
    (test-case "another thread ends it, even in a loop without calls"
      (let ((x (hide 1)) (done? #f))
        (when (fixnum? x)
          (spawn (lambda () (set! x "s") (set! done? #t)))
          (check (and (fixnum? x) (spin-until done? (or (fixnum? x) (eq? (known x) 'fixnum))))
                 => #f)))
      (let (p (cons (hide 1) #f))
        (spawn (lambda () (spoil! p) (set-cdr! p #t)))
        (check (and (fixnum? (car p)) (spin-until (cdr p) (fixnum? (car p)))) => #f)))))
