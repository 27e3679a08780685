;; (signatures ((TYPE ... / OPTIONAL-TYPE ...) NAME ...) ...) checks that each procedure
;;
;;   - returns for usual arguments;
;;   - raises for an argument of another type, and for too few or too many;
;;   - returns or raises, and the same by name as by value, for all unusual arguments of its types.
;;
;; A signature that ends in `...` says nothing of other argument counts.
(define-library (lib signatures)
  (import (scheme base) (scheme case-lambda) (scheme complex) (check))
  (export signatures)
  (begin
    (define (circular) (let ((items (list 1 2))) (set-cdr! (cdr items) items) items))
    (define (tree depth) (if (= depth 0) '() (cons (tree (- depth 1)) (tree (- depth 1)))))
    (define (closed port) (close-port port) port)
    (define (procedure . arguments) #\a)
    (define-record-type thing (make-thing) thing?)

    ;; Each sample is made anew for each call, and belongs to the types before it.
    (define-syntax samples
      (syntax-rules ()
        ((_ (types value ...) ...) (append (list (cons 'types (lambda () value)) ...) ...))))

    ;; The first of each type is the usual one.
    (define all-samples
      (samples ((number real integer exact-natural index byte zero) 2)
               ((number real integer exact-natural index byte zero) 0 1 3 4 255)
               ((number real integer exact-natural index zero) 256 (- (expt 2 60) 1))
               ((number real integer exact-natural) (expt 2 60) (expt 10 400))
               ((number real integer) -1 (- (expt 2 60)) (- (expt 2 64)) 2. 0. -0. 1e308)
               ((number real) 1/2 .5 5e-324 +inf.0 -inf.0 +nan.0 (/ (expt 10 400) 3))
               ((number) +i 1.5-2.5i (make-rectangular +inf.0 +nan.0))
               ((boolean) #t #f)
               ((char) #\a #\x0 #\x10FFFF)
               ((symbol) 'a '||)
               ((string) (string-copy "abc") (string) (string #\x3BB #\x0 #\x10FFFF))
               ((vector) (vector #\a #\b #\c) (vector) (vector 1 2 3))
               ((bytes) (bytevector 65 66 67) (bytevector) (bytevector 255 192 0))
               ((pair list alist finite) (list (tree 4) (tree 4) (tree 4) (tree 4) (tree 4)))
               ((list alist chars finite) '())
               ((pair list chars finite) (list #\a #\b #\c))
               ((pair) (cons 1 2))
               ((pair cycle) (circular))
               ((procedure) procedure)
               ((error) (guard (e (#t e)) (error "sample" 1)))
               ((port input text-in) (open-input-string "abc d") (closed (open-input-string "a")))
               ((port input bytes-in) (open-input-bytevector (bytevector 1 2 3)))
               ((port output text-out) (open-output-string) (closed (open-output-string)))
               ((port output bytes-out) (open-output-bytevector))
               (() (eof-object) (make-thing) (if #f #f))))

    (define (has-type? sample type)
      (let ((types (car sample)))
        (case type
          ((any) #t)
          ((acyclic) (not (memq 'cycle types)))
          ((radix) (memq 'index types))
          ((path) (memq 'string types))
          ((never) (memq 'procedure types))
          (else (memq type types)))))

    (define (select keep?)
      (let loop ((rest all-samples))
        (cond ((null? rest) '())
              ((keep? (car rest)) (cons (cdar rest) (loop (cdr rest))))
              (else (loop (cdr rest))))))

    (define (right-makers type)
      (case type
        ((path) (list (lambda () "arguments.tmp") (lambda () "") (lambda () "a\x0;b")))
        ((never) (list (lambda () (lambda (a b) #f))))
        ((zero) (cons (lambda () 0) (right-makers 'index)))
        ((any) (cons (lambda () (list 'a 'b 'c)) (select (lambda (sample) #t))))
        ((chars) (reverse (select (lambda (sample) (has-type? sample 'chars)))))
        (else (select (lambda (sample) (has-type? sample type))))))

    ;; `map` over a circular list alone has no end.
    (define (wrong-makers type)
      (select (lambda (sample)
                (not (or (has-type? sample type)
                         (and (eq? type 'finite) (has-type? sample 'cycle)))))))

    (define (make-all makers) (map (lambda (make) (make)) makers))

    (define (outcome f makers)
      (parameterize ((current-output-port (open-output-string))
                     (current-input-port (open-input-string "a")))
        (guard (e ((error-object? e) 'raises))
          (apply f (make-all makers))
          'returns)))

    (define (replace items index item)
      (let ((copy (list-copy items)))
        (list-set! copy index item)
        copy))

    ;; Calls `visit` with every choice of one from each list.
    (define (for-each-choice visit lists)
      (let loop ((lists lists) (chosen '()))
        (if (null? lists)
            (visit (reverse chosen))
            (for-each (lambda (item) (loop (cdr lists) (cons item chosen))) (car lists)))))

    (define (check-procedure name by-value by-name signature)
      (define faults '())
      (define (expect wanted makers)
        (unless (and (eq? (outcome by-name makers) wanted) (eq? (outcome by-value makers) wanted))
          (set! faults (cons (cons wanted (make-all makers)) faults))))
      (define (usual types) (map (lambda (type) (car (right-makers type))) types))
      (define (check-types types)
        (expect 'returns (usual types))
        (do ((i 0 (+ i 1)))
            ((= i (length types)))
          (for-each (lambda (wrong) (expect 'raises (replace (usual types) i wrong)))
                    (wrong-makers (list-ref types i))))
        (for-each-choice (lambda (makers) (expect (outcome by-value makers) makers))
                         (map right-makers types)))
      (let loop ((types '()) (rest signature) (optional? #f))
        (cond ((null? rest)
               (check-types types)
               (expect 'raises (usual (append types '(any)))))
              ((eq? (car rest) '...) (check-types types))
              ((eq? (car rest) '/) (loop types (cdr rest) #t))
              (else (cond (optional? (check-types types))
                          ((not (memq '... rest)) (expect 'raises (usual types))))
                    (loop (append types (list (car rest))) (cdr rest) optional?))))
      (check (cons name faults) (list name)))

    ;; A direct call for each count that the signature allows.
    (define-syntax by-name
      (syntax-rules ::: (/ ...)
        ((_ name (/ . rest) given #f clauses) (by-name name rest given #t clauses))
        ((_ name (...) given optional? clauses) (by-name name () given optional? clauses))
        ((_ name () (given :::) optional? (clause :::))
         (case-lambda clause ::: ((given :::) (name given :::)) (others (apply name others))))
        ((_ name (type . rest) (given :::) #f clauses) (by-name name rest (given ::: x) #f clauses))
        ((_ name (type . rest) (given :::) #t (clause :::))
         (by-name name rest (given ::: x) #t (clause ::: ((given :::) (name given :::)))))))

    (define-syntax signatures
      (syntax-rules ()
        ((_ (signature name ...) ...)
         (for-each (lambda (row) (apply check-procedure row))
                   (append (list (list 'name name (by-name name signature () #f ()) 'signature)
                                 ...)
                           ...)))))))
