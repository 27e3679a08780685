;; Facts that a store, an assignment or a re-entry must destroy.
(export main)

(def (datum text) (read (open-input-string text)))
(def (spoil! p) (set-car! p "s"))
(def (kind x) (cond ((string? x) 'string) ((fixnum? x) 'fixnum) (else 'other)))

(def (closure-reads)
  (let* ((p (cons 1 2)) (peek (lambda () (string? (car p)))))
    (spoil! p)
    (peek)))

(def (closure-returns)
  (let* ((p (cons 1 2)) (get (lambda () p)))
    (spoil! p)
    (string-length (car (get)))))

(def (back-edge)
  (let ((p (cons 1 2)))
    (let loop ((i 0) (seen '()))
      (if (= i 2)
        (reverse seen)
        (let ((k (kind (car p))))
          (spoil! p)
          (loop (+ i 1) (cons k seen)))))))

(def (inside-union flag)
  (let ((p (if flag (cons 1 2) 7)))
    (when (pair? p) (spoil! p))
    (and (pair? p) (string? (car p)))))

(def (pending-operand)
  (let ((p (cons 1 2)))
    (string? (car (car (list p (spoil! p)))))))

(def (through-alias a b)
  (vector-set! a 0 1)
  (vector-set! b 0 "s")
  (kind (vector-ref a 0)))

(def (no-longer-a-list l)
  (let ((n (length l)))
    (set-cdr! (cdr l) n)
    (list? l)))

(def (now-a-list p)
  (and (not (list? p))
       (begin (set-cdr! p '()) (length p))))

(def (captured-assignment)
  (let* ((x (datum "1")) (change! (lambda () (set! x "s"))))
    (and (fixnum? x)
         (begin (change!) (string-length x)))))

(def (re-entry)
  (let ((x 0) (again #f) (seen '()))
    (set! x 2)
    (call/cc (lambda (k) (set! again k)))
    (set! seen (cons (kind x) seen))
    (set! x "s")
    (if (null? (cdr seen))
      (again #f)
      (reverse seen))))

(def (check-survives-store)
  (let ((p (cons (cons 1 2) 3)))
    (set-car! p (datum "5"))
    (with-catch (lambda (e) 'raised) (lambda () (car (car p))))))

(def (main)
  (for-each (lambda (thunk) (write (thunk)) (newline))
            (list closure-reads closure-returns back-edge
                  (lambda () (inside-union (datum "#t")))
                  pending-operand
                  (lambda () (let ((v (vector 0))) (through-alias v v)))
                  (lambda () (no-longer-a-list (list 1 2)))
                  (lambda () (now-a-list (cons 1 2)))
                  captured-assignment re-entry check-survives-store)))
