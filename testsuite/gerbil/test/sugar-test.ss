;; The prelude's small macros.
(import :std/test)
(export sugar-test)

(defconst limit 8)
(defconst dots '(a ...))

(defrule (define-cell name initial)
  (with-id ((get name "get-" name) (set name "get-" name "-set!") (cell 'cell))
    (def cell initial)
    (def (get) cell)
    (def (set value) (set! cell value))))

(def sugar-test
  (test-suite "prelude macros"
    (test-case "with-id"
      (define-cell speed 3)
      (define-cell mass 4)
      (set! (get-speed) 5)
      (check [(get-speed) (get-mass)] => '(5 4))
      (check (let (row-2 'found) (with-id ((it here row - 2)) (vector it '#(it))))
             => '#(found #(row-2))))

    (test-case "brackets"
      (def middle [2 3])
      (check [1 middle ... 4 middle ...] => '(1 2 3 4 2 3))
      (check [[] ... [] ...] => '())
      (check [1 . middle] => '(1 2 3))
      (check [1 :: (cdr middle)] => '(1 3))
      (check [1 . 'end] => '(1 . end))
      (check [a: 1 . `(,limit)] => '(a: 1 8))
      (check `[1 ,limit] => '(@list 1 8))
      (check-exception [(car middle) ... 1] exception?))

    (test-case "set! through a getter"
      (def pair (cons 1 2))
      (def row (vector 0 0))
      (set! (car pair) 'a)
      (set! (vector-ref row 1) 'b)
      (check [pair row] => '((a . 2) #(0 b)))
      (values-set! pair (vector-ref row 0) (values 1 2))
      (check [pair row] => '(1 #(2 b))))

    (test-case "case compares by equal?"
      (def (kind x)
        (case x
          ((1 2.5 100000000000000000000) 'number)
          (("a" (1 2) #(3)) (def name 'compound) name)
          ((a a: #\a ()) => list)
          (else => not)))
      (check (map kind [1 (/ 5. 2) (expt 10 20) (string #\a) [1 2] (vector 3) a: [] 1.])
             => '(number number number compound compound compound (a:) (()) #f))
      (check (case 1 ((2) 'two)) => (void)))

    (test-case "branches hold definitions"
      (check (cond (#f 0) ((assq 'a '((a . 1))) (def x 2) (def y 3) (* x y))) => 6)
      (check (cond (#f 0) (else (def x 1) x)) => 1)
      (check [(when #t (def x 1) x) (unless #t 1) (cond)] => [1 (void) (void)]))

    (test-case "cut"
      (check ((cut list 1 <> 3 <>) 2 4) => '(1 2 3 4))
      (check ((cut <> 5 <...>) - 1 2) => 2)
      (check ((cut if <> 'yes 'no) #f) => 'no)
      (let* ((n 1) (get (cut identity n)))
        (set! n 2)
        (check (get) => 2)))

    (test-case "alet"
      (check (alet (x (memq 'b '(a b))) (car x)) => 'b)
      (check (alet ((x 1) ((> 2 1)) ((values y z) (values 2 3))) [x y z]) => '(1 2 3))
      (check (let (runs 0) (alet ((x #f) (y (set! runs 1))) 'body) runs) => 1)
      (check (let (runs 0) (alet* ((x #f) (y (set! runs 1))) 'body) runs) => 0)
      (check (and-let* ((x 2) (y (* x x)) ((> y x))) y) => 4)
      (check (alet* (x 2) x) => 2))

    (test-case "loops"
      (def n 0)
      (while (< n 5) (set! n (+ n 2)))
      (check n => 6)
      (until (< n 0) (set! n (- n 4)))
      (check n => -2)
      (check (do ((i 0 (+ i 1)) (seen [] [i . seen]) (fixed 'x)) ((= i 2) [fixed . seen])
               (def unused i))
             => '(x 1 0))
      (check (do-while ((i 10 (+ i 1))) ((< i 5) [i n]) (set! n 'ran)) => '(10 ran)))

    (test-case "begin0 and rec"
      (def n 1)
      (check (begin0 n (set! n 2)) => 1)
      (check (values->list (begin0 (values 1 2) 3)) => '(1 2))
      (check ((rec (count items (n 0)) (if (null? items) n (count (cdr items) (+ n 1)))) '(a b))
             => 2)
      (check (let (self (rec f (lambda () f))) (eq? self (self))) => #t)
      (check (let ((values a b) (rec (values x y) (values 1 (lambda () x)))) (b)) => 1))

    (test-case "promises"
      (def runs 0)
      (def (run) (set! runs (+ runs 1)) runs)
      (def promises [(delay (run)) (make-promise run) (delay-atomic (run))])
      (check runs => 0)
      (for-each force promises)
      (check (map force promises) => '(1 2 3)))

    (test-case "hash"
      (def key "computed")
      (def table (hash (a 1) (,key (+ 1 1)) ((x y) 3)))
      (check (map (cut hash-ref table <>) '(a "computed" (x y))) => '(1 2 3))
      (check (hash-get (hash-eq (,key 1)) (string-copy key)) => #f)
      (check (hash-get (hash-eqv (1.5 'found)) (/ 3. 2)) => 'found)
      (check (hash-length (hash)) => 0))

    (test-case "constants"
      (check [limit dots] => '(8 (a ...)))
      (check (@bytes "aλ") => '#u8(97 206 187)))))
