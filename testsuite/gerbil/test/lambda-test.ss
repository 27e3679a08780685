;; Lambda lists, definitions and `let`.
(import :std/test)
(export lambda-test)

(def (message-of thunk)
  (try (thunk) ""
       (catch (e)
         (string-join [(error-message e) (map object->string (error-irritants e)) ...] " "))))
(defrule (check-message expression text)
  (check (string-suffix? text (message-of (lambda () expression))) => #t))

(def (span from (to (+ from 10)) (step (quotient (- to from) 5)) . notes) [from to step notes])
(def (pizza size (count 1) crust: (crust 'thin) sauce: sauce price: (price (* size count)))
  [size count crust sauce price])
(def (tagged tag: (tag 'none) . items) [tag . items])
(def (twelve (a 1) (b 2) (c 3) (d 4) (e 5) (f 6) (g 7) (h 8) (i 9) (j (+ i 1)) (k 11) (l [k]))
  [a i j l])
(def (((volume width) (depth 2)) height: (height 3)) (* width depth height))
(def (replaceable by: (by 1)) by)

(def lambda-test
  (test-suite "lambda lists"
    (test-case "optional parameters"
      (check (span 0) => '(0 10 2 ()))
      (check (span 0 20) => '(0 20 4 ()))
      (check (span 0 #f #f 'x 'y) => '(0 #f #f (x y)))
      (check (apply span '(5 30)) => '(5 30 5 ()))
      (check (map (lambda (x (y 100)) (+ x y)) '(1 2)) => '(101 102))
      (check-exception (apply span []) exception?))

    (test-case "a default runs on each call that needs it, and on no other"
      (def runs 0)
      (def (next (n (begin (set! runs (+ runs 1)) runs))) n)
      (check (let* ((a (next)) (b (next 'given)) (c (next))) [a b c]) => '(1 given 2)))

    (test-case "a default does not see its own or later parameters"
      (let ((x 'outer-x) (y 'outer-y))
        (check ((lambda ((x [x y]) (y 0)) x)) => '(outer-x outer-y))))

    (test-case "a default does not share the body's variables"
      (def (plain a (get (lambda () a))) (set! a 5) [a (get)])
      (def (typed (a : :fixnum) (get (lambda () a))) (set! a 5) [a (get)])
      (def (named a put: (put (lambda () (set! a 5)))) (put) a)
      (check [(plain 1) (typed 1) (named 1)] => '((5 1) (5 1) 1))
      (check ((lambda ((a : :fixnum) (b (+ a 1))) (set! a 5) [a b]) 1) => '(5 2)))

    (test-case "an optional parameter may be assigned"
      (def (counter (n (length '(a b)))) (lambda () (set! n (+ n 1)) n))
      (let (next (counter))
        (next)
        (check (next) => 4)))

    (test-case "many optional parameters"
      (check (twelve) => '(1 9 10 (11)))
      (check (twelve a:) => '(a: 9 10 (11)))
      (check (apply twelve (iota 11)) => '(0 8 9 (10)))
      (check-message (apply twelve (iota 13)) "expected 0 to 12 arguments, but got 13"))

    (test-case "keywords in any position"
      (check (pizza 12 sauce: 'red) => '(12 1 thin red 12))
      (check (pizza sauce: 'red 12 crust: 'deep 2) => '(12 2 deep red 24))
      (check (apply pizza 12 [price: 5 sauce: #f]) => '(12 1 thin #f 5))
      (check (pizza 1 sauce: crust:) => '(1 1 thin crust: 1))
      (check (tagged 1 tag: 'odd 3 5) => '(odd 1 3 5)))

    (test-case "a computed keyword counts as one"
      (for-each (lambda (key expected) (check (tagged key 'x) => expected))
                [tag: 'tag #!key #!rest]
                '((x) (none tag x) (none x) (none x))))

    (test-case "markers make keywords positional"
      (check (tagged #!key tag: 1) => '(none tag: 1))
      (check (tagged tag: 1 #!rest tag: 2) => '(1 tag: 2)))

    (test-case "keywords are plain values to other procedures"
      (check (span 1 to: step:) => '(1 to: step: ())))

    (test-case "arguments run in the order in which they are written"
      (def order [])
      (def (note value) (set! order [value . order]) value)
      (pizza price: (note 1) (note 2) sauce: (note 3) (note 4))
      (check order => '(4 3 2 1)))

    (test-case "wrong keywords"
      (check-message (pizza 12 sauce: 1 cheese: 2) "unknown keyword argument cheese:")
      (check-message (pizza 12) "missing keyword argument sauce:")
      (check-message (pizza 12 sauce: 1 sauce: 2) "repeated keyword argument sauce:")
      (check-message (pizza 12 sauce:) "no value follows the keyword sauce:")
      (check-message (pizza sauce: 1) "expected 1 to 2 positional arguments, but got 0")
      (check-exception (pizza 12 cheese: 2) error?))

    (test-case "defaults see earlier parameters of either kind"
      (check ((lambda (scale: (scale 2) (size (* scale 10))) size) scale: 3) => 30)
      (check ((lambda (count: (count (length items)) . items) count) 'a 'b) => 2))

    (test-case "#!key takes every keyword"
      (def (options #!key all known: (known 0) . rest)
        [known (hash-length all) (keyword-rest all known:) rest])
      (check (options 1 other: 2 known: 3) => '(3 2 (other: 2) (1)))
      (check (apply options []) => '(0 0 () ()))
      (check-message (options other: 1 other: 2) "repeated keyword argument other:")
      (check (keyword-dispatch #f (lambda (all x) [(hash-ref all a:) x]) a: 1 2) => '(1 2))
      (check-exception (keyword-dispatch '#(b:) void a: 1) error?))

    (test-case "an assigned procedure is called as it is now"
      (check (replaceable by: 2) => 2)
      (set! replaceable list)
      (check (replaceable by: 2) => '(by: 2)))

    (test-case "local keyword procedures that call each other"
      (def (down n depth: (depth 0)) (if (zero? n) depth (up (- n 1) depth: (+ depth 1))))
      (def (up n depth: depth) (down n depth: depth))
      (check (down 100000) => 100000))

    (test-case "curried heads"
      (check (((volume 5))) => 30)
      (check (((volume 5) 1) height: 7) => 35))

    (test-case "documentation strings and placeholders"
      (def (third-of _ _ x) "The third argument." x)
      (def (only-text) "text")
      (check [(third-of 1 2 3) (only-text)] => '(3 "text")))

    (test-case "contracts"
      (def (pad (text : :string) (width : :fixnum := 4) fill: (fill #f :? :char)) => :list
        [text width fill])
      (check (pad "a") => '("a" 4 #f))
      (check (pad "a" 1 fill: #\x) => '("a" 1 #\x))
      (for-each (lambda (arguments) (check-exception (apply pad arguments) exception?))
                '((a) ("a" 1.5) ("a" fill: 1))))

    (test-case "a predicate runs once, left to right, and on defaults too"
      (def seen [])
      (def (note value) (set! seen [value . seen]) #t)
      (def (pair-up (a :~ note) (b :~ note := (+ a 1))) [a b])
      (check (pair-up 1) => '(1 2))
      (check seen => '(2 1)))

    (test-case "other ways to define"
      (def* size (() 0) (((text : :string)) (string-length text)) (many (length many)))
      (definline (double x) (+ x x))
      (defvalues (low _ high _) (values 1 2 3 4))
      (declare (fixnum))
      (check [(size) (size "abc") (size 1 2)] => '(0 3 2))
      (check (map double [low high]) => '(2 6))
      (check ((λ (x (y 1)) (- x y)) 5) => 4))

    (test-case "let"
      (check (let (x 1) x) => 1)
      (check (let ((values a b) (values 1 2)) [b a]) => '(2 1))
      (check (let ((x 1)) (let (((values x y) (values 2 x)) (z x)) [x y z])) => '(2 1 1))
      (check (let* ((x 1) ((values y . more) (values x 2 3)) (x more)) [x y]) => '((2 3) 1))
      (check (let ((_ 1) (_ 2)) 3) => 3)
      (check (letrec ((values ping pong)
                      (values (lambda (n) (if (zero? n) 'ping (pong (- n 1))))
                              (lambda (n) (if (zero? n) 'pong (ping (- n 1))))))
               (ping 5))
             => 'pong)
      (check-exception (let ((values a b) (apply values '(1 2 3))) a) exception?))

    (test-case "named let"
      (check (let sum ((n 4 : :fixnum) (total 0)) (if (zero? n) total (sum (- n 1) (+ total n))))
             => 10)
      (check (let down (((n : :fixnum) 2)) => :fixnum (if (zero? n) n (down (- n 1)))) => 0)
      (check (do (((i :- :fixnum) 0 (+ i 1)) ((end : :fixnum) 3)) ((= i end) i)) => 3)
      (check (let again ((n 1) . extra) (if (null? extra) (again n 2 3) extra)) => '(2 3))
      (check-exception (let again ((n 0 : :fixnum)) (again (car '(one)))) exception?))
    (test-case "the one binding of a named let may have a contract"
      (check (let up (n 0 : :fixnum) (if (< n 3) (up (+ n 1)) n)) => 3))))
