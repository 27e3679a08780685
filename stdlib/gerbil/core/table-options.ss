;; Turns the options of a hash table into a table.
prelude: :gerbil/core/base
(import ./dispatch ./hashing ./table-access)
(export %make-table-with %default-hash)

;; The equivalence that the runtime has for a test and a hash function, or #f.
(define (built-in-equivalence test hash)
  (cond ((eq? test eq?)
         (and (memq hash (list eq-hash symbolic-hash symbol-hash keyword-hash immediate-hash)) 0))
        ((eq? test eqv?) (and (eq? hash eqv-hash) 1))
        ((eq? test equal?) (and (or (eq? hash equal?-hash) (eq? hash string-hash)) 2))
        (else (and (eq? test string=?) (eq? hash string-hash) 2))))

(define (%default-hash test)
  (cond ((eq? test equal?) equal?-hash)
        ((eq? test eq?) eq-hash)
        ((eq? test eqv?) eqv-hash)
        ((eq? test string=?) string-hash)
        (else (and (eq? test string-ci=?) string-ci=?-hash))))

;; The runtime compares such keys by identity, so it is given the one that it has, if any.
(define (%searching-hook test hash)
  (lambda (table key)
    (let ((number (hash key)))
      (unless (exact-integer? number)
        (%fail "expected an exact integer from the hash function, but got" (%list number)))
      (let ((number (if (%fixnum? number) number (%hash number 1))))
        (let search ((keys (%table-keys-with table number)))
          (cond ((null? keys) (values key number))
                ((test key (car keys)) (values (car keys) number))
                (else (search (cdr keys)))))))))

(define (%checking-hook key? next)
  (lambda (table key)
    (cond ((not (key? key)) (%fail-invalid-key key))
          (next (next table key))
          (else (values key 0)))))

;; The lock is asked for its hook, so that only a program that has mutexes carries that.
(define (%whole-hook hook lock)
  (cond (lock (let ((locking (%method lock '%table-hook #f %optional-method)))
                (unless locking (%fail "expected a mutex for lock:, but got" (%list lock)))
                (locking lock (or hook (lambda (table key) (values key 0))))))
        (else (and hook (case-lambda ((table key) (hook table key)) ((locks?) #f))))))

;; `key?` and `lock` may be #f.
(define (%make-table-with size test hash key? lock weak-keys weak-values default)
  (unless (procedure? test) (%fail "expected a procedure for test:, but got" (%list test)))
  (unless (procedure? hash) (%fail "expected a procedure for hash:, but got" (%list hash)))
  (let* ((equivalence (built-in-equivalence test hash))
         (search (and (not equivalence) (%searching-hook test hash))))
    (%configure-table! (%make-table equivalence
                                    (+ (if weak-keys 1 0) (if weak-values 2 0))
                                    (if (and (%fixnum? size) (> size 0)) size 0))
                       (%whole-hook (if key? (%checking-hook key? search) search) lock)
                       default)))
