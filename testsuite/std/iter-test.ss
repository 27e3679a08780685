(import :std/test :std/test/diagnostics :std/iter)
(export loop-test iterator-test)

(defstruct countdown (from))
(defmethod {:iter countdown} (lambda (self) (in-range (countdown-from self) 0)))

(defstruct cursor (left))
(implement Iterator cursor
  (next! (lambda (self)
           (set! self.left (- self.left 1))
           (if (< self.left 0) #!eof self.left))))

(defstruct shelf (size))
(implement Iterable shelf (iter (lambda (self) (Iterator (cursor self.size)))))

(def (items-of source) (for/collect (item source) item))

(def loop-test
  (test-suite "loops"
    (test-case "one binding, or several in parallel"
      (def letters '(a b c))
      (check (for/collect (x letters) x) => letters)
      (check (for/collect ((x letters) (i (in-naturals 1))) [i x]) => '((1 a) (2 b) (3 c)))
      (check (for/collect ((x letters) (c "yz") (n #(1 2 3))) [x c n]) => '((a #\y 1) (b #\z 2)))
      (check (for (x []) (error "never")) => #!void))
    (test-case "bindings are patterns"
      (check (for/collect ([a . b] '((1 . 2) (3 . 4))) (+ a b)) => '(3 7))
      (check (for/collect ((countdown n) (list (countdown 5))) n) => '(5))
      (check (for/collect ((values k v) (hash (a 1) (b 2))) [k v]) => '((a 1) (b 2)))
      (check-exception (for ([a] '(1)) a) true))
    (test-case "a binding's filter skips only its own items"
      (check (for/collect ((n (in-range 9) when (odd? n)) (x '(a b))) [n x]) => '((1 a) (3 b)))
      (check (for/collect (n (iota 4) unless (odd? n)) n) => '(0 2)))
    (test-case "a last filter skips a whole turn"
      (check (for/collect ((n (in-range 9)) (x '(a b c)) unless (odd? n)) x) => '(a c))
      (check (for/fold (sum 0) ((n (iota 9)) when (< sum 5)) (+ sum n)) => 6))
    (test-case "a source of several possible types earns no warning"
      (check (diagnostics-of (def (f flag) (for (n (if flag [1 2] (vector 3))) (display (+ n 1))))
                             (def (g flag) (for (c (if flag "ab" (hash))) (display c)))
                             (def (h items) (for (n items) (display (+ n 1)))))
             => '()))
    (test-case "nested loops"
      (def seen [])
      (for* ((i (in-range 4)) when (odd? i) (j (in-range i)))
        (def both (cons i j))
        (set! seen [both . seen]))
      (check (reverse seen) => '((1 . 0) (3 . 0) (3 . 1) (3 . 2))))
    (test-case "ranges count alike in a loop and as iterators"
      (defrule (check-range (argument ...) expected)
        (begin (check (for/collect (n (in-range argument ...)) n) => expected)
               (check (items-of (in-range argument ...)) => expected)))
      (check-range (3) '(0 1 2))
      (check-range (-3) '())
      (check-range (3 1) '(3 2))
      (check-range (3 1 1) '())
      (check-range (1 0 -1/2) '(1 1/2)))
    (test-case "so do the other sources that a loop knows"
      (defrule (check-source source expected)
        (begin (check (for/collect (item source) item) => expected)
               (check (items-of source) => expected)))
      (check-source (in-iota 3 1 1/2) '(1 3/2 2))
      (check-source (in-list '(a b . c)) '(a b))
      (check-source (in-vector #(a b)) '(a b))
      (check-source (in-string "ab") '(#\a #\b))
      (check-source (in-u8vector #u8(1 2)) '(1 2))
      (check-source (in-hash-keys (hash (a 1))) '(a))
      (check (for/collect ((values k v) (in-hash (hash (a 1)))) [k v]) => '((a 1)))
      (check-exception (for (x (in-vector (list 1))) x) true)
      (check-exception (for (x (in-list (vector 1))) x) true))))

(def iterator-test
  (test-suite "iterators"
    (test-case "of the built-in types"
      (check (items-of (in-iota 3 10 5)) => '(10 15 20))
      (check (items-of #u8(1 2)) => '(1 2))
      (check (items-of (in-hash-values (hash (a 1)))) => '(1))
      (check (items-of (open-input-string "a [b]")) => '(a [b]))
      (check (items-of (in-input-lines (open-input-string "a\nb"))) => '("a" "b"))
      (check-exception (iter 5) true))
    (test-case "of a class with a method"
      (check (items-of (countdown 2)) => '(2 1)))
    (test-case "a loop finishes its iterators"
      (def finished 0)
      (def (endless) (make-iterator 'x iterator-e (lambda (it) (set! finished (1+ finished)))))
      (check (for/collect ((x (endless)) (y (endless)) (i (in-range 2))) x) => '(x x))
      (check finished => 2))
    (test-case "coroutines nest"
      (def (doubles source) (for (n source) (yield (* 2 n))))
      (def it (in-coroutine doubles (lambda () (yield 1) (yield 2))))
      (check (items-of it) => '(2 4))
      (check (iter-end? (iter-next! it)) => #t)
      (check-exception (yield 1) error?))
    (test-case "the interfaces"
      (check (items-of (cursor 2)) => '(1 0))
      (check (items-of (Iterator (cursor 1))) => '(0))
      (check (items-of (shelf 3)) => '(2 1 0))
      (check (items-of (in-range-inclusive 3 1 -1)) => '(3 2 1))
      (check (items-of (in-number-series 1 (cut * 2 <>) (cut > <> 5))) => '(1 2 4))
      (using (it (in-list '(a)) : Iterator)
        (check (it.next!) => 'a)
        (check (it.next!) => #!eof)))))
