;; Pattern matching.
(import :std/test)
(export match-test)

(defstruct point (x y))
(defstruct (solid point) (z))
(defclass Tag (name weight))

(defrules-for-match twice ()
  ((_ pattern) [(and first-item pattern) (equal? first-item)]))

(defrule (check-match value pattern result expected)
  (check (match value (pattern result) (else 'no)) => expected))

(def (simplify term)
  (match term
    (['+ 0 x] x)
    (['+ x 0] x)
    (['* 1 x] x)
    (['* _ 0] 0)
    ([(and operator (or '+ '*)) x y] [operator (simplify x) (simplify y)])
    ([operator] operator)
    ((? pair?) 'unknown)
    (x x)))

(def match-test
  (test-suite "match"
    (test-case "literals"
      (def kind
        (match <>
          (7 'fixnum) (1.5 'flonum) (100000000000000000000 'bignum) ("s" 'string) (#\s 'char)
          ('s 'symbol) (s: 'keyword) (#f 'false) ([] 'null) ('(1 #(2)) 'list) (#!void 'void)
          (_ #f)))
      (check (map kind [7 7. (/ 3. 2) (expt 10 20) (string #\s) #\s 's s: #f [] [1 (vector 2)]
                        (void)])
             => '(fixnum #f flonum bignum string char symbol keyword false null list void)))

    (test-case "lists"
      (check-match '(1 2 3) [a b c] [c b a] '(3 2 1))
      (check-match '(1 2 3) [a b] a 'no)
      (check-match '(1 2 . 3) [a b] a 'no)
      (check-match '(1 2 3) [a . rest] rest '(2 3))
      (check-match '(1 2 3) [a :: (cons b _)] b 2)
      (check-match '(1 . end) [a . 'end] a 1)
      (check-match '(1 2 3) (cons* a b c) c '(3)))

    (test-case "repetition"
      (check-match '(1 2 3) [a rest ...] rest '(2 3))
      (check-match '(1 2 . 3) [rest ...] rest 'no)
      (check-match '((a 1) (b 2)) [[name value] ...] [name value] '((a b) (1 2)))
      (check-match '((a 1) b) [[name value] ...] name 'no)
      (check-match '((1 2) () (3)) [[n ...] ...] n '((1 2) () (3)))
      (check-match '(1 2 a 3) [(? number? n) ... rest ...] [n rest] '((1 2) (a 3)))
      (check-match '(1 2 3 4) [front ... y z] [front y z] '((1 2) 3 4))
      (check-match '(1) [front ... y z] front 'no)
      (check-match '(1 2 . 3) [front ... . tail] [front tail] '((1 2) 3))
      (check-match (iota 100000) [(? number? n) ...] (length n) 100000))

    (test-case "vectors, boxes and values"
      (check-match (vector 1 2) #(a b) [b a] '(2 1))
      (check-match (vector 1 2) (vector a) a 'no)
      (check-match '(1 2) (vector a b) a 'no)
      (check-match (vector 1 2 3) (vector 1 rest ...) rest '(2 3))
      (check-match (box 5) (box n) n 5)
      (check-match (box [5]) #&[n] n 5)
      (check-match 5 (box n) n 'no)
      (check-match (values 1 2) (values a b) [a b] '(1 2))
      (check-match (values 1 2 3) (values a b) a 'no))

    (test-case "quasiquotation"
      (check-match '(if c #(1 2) x y) `(if ,test #(1 ,n) ,@more) [test n more] '(c 2 (x y)))
      (check-match '(when c) `(if ,test) test 'no))

    (test-case "tests"
      (check-match 4 (? (and number? (not odd?)) n) n 4)
      (check-match 'a (? (or number? string?)) #t 'no)
      (check-match "12" (? string->number => n) n 12)
      (check-match "abc" (? string? :: string-length => n) n 3)
      (check-match '(1 2) (apply reverse [a b]) a 2)
      (check-match '(1 2) [a (? (cut > <> a))] 'rising 'rising)
      (check-match '("a" "a") [a (equal? a)] a "a")
      (check-match [1.5 2] [(eqv? 1.5) (eq? 3)] #t 'no))

    (test-case "and, or and not"
      (check-match '(1 2) (and whole [a . _]) [whole a] '((1 2) 1))
      (check (map (match <> ((or [a b] #(b a)) (- a b)) (_ #f)) '((5 1) #(5 1) 5)) => '(4 -4 #f))
      (check-match 3 (not (or 1 2)) 'other 'other)
      (check-match '(1) (not [_]) 'other 'no)
      (check-match 1 (or) #t 'no)
      (check-match 1 (and) #t #t))

    (test-case "structs and classes"
      (check-match (point 1 2) (point x y) [x y] '(1 2))
      (check-match (solid 1 2 3) (point x) x 1)
      (check-match (point 1 2) (solid x y z) x 'no)
      (check-match (Tag name: 'a weight: (point 0 9)) (Tag weight: (point 0 y)) y 9)
      (check (map (match <> ((point 0 y) y) ((point x 0) x) ((point) 'both) (_ #f))
                  [(point 0 1) (point 2 0) (point 3 4) 5])
             => '(1 2 both #f)))

    (test-case "match macros"
      (check-match '(3 3) (twice n) n 3)
      (check-match '(3 4) (twice n) n 'no))

    (test-case "clauses that start alike are tried in order"
      (check (map simplify '((+ 0 a) (+ a 0) (+ 0 0) (* 1 0) (* a 0) (* b (+ 0 c)) (f) (- 1 2) 5))
             => '(a a 0 0 0 (* b c) f unknown 5)))

    (test-case "the subject and each test run once"
      (def calls 0)
      (def (count value) (set! calls (+ calls 1)) value)
      (check (match (count '(1 2)) ([(? count) 3] 'first) ([_ (apply count n)] n)) => 2)
      (check calls => 3))

    (test-case "a clause that fails binds nothing"
      (let (a 'outer)
        (check (match '(1 2) ([a 3] a) ([_ _] a)) => 'outer)))

    (test-case "clauses hold definitions, and end in tail calls"
      (def (last-of items) (match items ([x] (def found x) found) ([_ . rest] (last-of rest))))
      (check (last-of (iota 1000000)) => 999999))

    (test-case "no match"
      (check (try (match 5 ([] 0)) (catch (error? e) (error-irritants e))) => '(5))
      (check-exception (with ([a] '(1 2)) a) error?))

    (test-case "several subjects"
      (check (match* (1 '(2)) ((0 _) 'zero) ((a [b]) (+ a b))) => 3)
      (check (match* (1 2) ((2 1) 'swapped) (else 'other)) => 'other)
      (check ((match <...> ([] 'none) ([a b] b)) 1 2) => 2))

    (test-case "with"
      (check (with ([a . b] '(1 . 2)) (+ a b)) => 3)
      (check (with ((point x y) (point 1 2)) y) => 2)
      (check (let (a 0) (with (([a] '(1)) (b a)) [a b])) => '(1 0))
      (check (with ((a 1) (b 2)) [a b]) => '(1 2))
      (check (with* (([a b] '(1 (2))) ([c] b)) [a c]) => '(1 2))
      (check (with () 1) => 1))

    (test-case "? as an expression"
      (check (? (and number? positive?) -1) => #f)
      (check (filter (? (not symbol?)) '(a 1)) => '(1))
      (check (map (? string->number => -) '("1" "x")) => '(-1 #f))
      (check (map (? pair? :: car) '((1) 2)) => '(1 #f))
      (check (map (? pair? :: car => -) '((1) 2)) => '(-1 #f)))))
