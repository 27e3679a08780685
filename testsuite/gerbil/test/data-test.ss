;; Symbols, keywords, boxes, numeric vectors, and how they are printed.
(import :std/test)
(export name-test box-test numeric-vector-test printing-test)

(defstruct point (x y) transparent: #t)
(defstruct secret (x))

(def (output-of print . arguments)
  (with-output-to-string (lambda () (apply print arguments))))

(def name-test
  (test-suite "symbols and keywords"
    (test-case "keywords evaluate to themselves"
      (check (map keyword? (list a: ':a :: '|a:|)) => '(#t #f #t #f))
      (check (eq? (string->keyword "a") a:) => #t)
      (check (keyword->string ::) => ":")
      (check (keyword->symbol (symbol->keyword 'a)) => 'a))
    (test-case "uninterned names are new"
      (def name (gensym 'x))
      (check (eq? name (string->symbol (symbol->string name))) => #f)
      (check (map interned-symbol? [name 'x x:]) => '(#f #t #f))
      (check (uninterned-keyword? (symbol->keyword name)) => #t)
      (check (equal? (symbol->string (gensym)) (symbol->string (gensym))) => #f))
    (test-case "names from pieces"
      (check (make-symbol 'a "-" b: 1 #\! '(c #(d)) #f) => 'a-b1!cd)
      (check (make-keyword 'a 1) => a1:)
      (check (as-string) => "")
      (check-exception (as-string car) exception?))))

(def box-test
  (test-suite "boxes"
    (test-case "they hold one value"
      (def cell (box 1))
      (set! (box cell) (1+ (unbox cell)))
      (check (unbox cell) => 2)
      (check (box? [2]) => #f)
      (check-exception (unbox 2) exception?))
    (test-case "equal? looks inside, and ends on cycles"
      (def (knot) (let (cell (box #f)) (set-box! cell (point cell 1)) cell))
      (check (equal? (box [1 "a"]) '#&(1 "a")) => #t)
      (check (equal? (box 1) (box 2)) => #f)
      (check (equal? (knot) (knot)) => #t))))

(def numeric-vector-test
  (test-suite "numeric vectors"
    (test-case "a u8vector is a bytevector"
      (check (u8vector-append (u8vector 1) (bytevector 2) (subu8vector #u8(3 4 5) 1 3))
             => #u8(1 2 4 5))
      (check (u8vector-concatenate '(#u8(1) #u8(2)) #u8(0)) => #u8(1 0 2)))
    (test-case "each integer type holds exactly its range"
      (def (check-range make ref store! low high)
        (def v (make 2))
        (store! v 0 low)
        (store! v 1 high)
        (check [(ref v 0) (ref v 1)] => [low high])
        (check (ref (make 3 high) 2) => high)
        (for-each (lambda (bad) (check-exception (store! v 0 bad) exception?))
                  [(1- low) (1+ high) 1.])
        (for-each (lambda (bad) (check-exception (ref v bad) exception?)) [-1 2 0.]))
      (check-range make-u8vector u8vector-ref u8vector-set! 0 255)
      (check-range make-s8vector s8vector-ref s8vector-set! -128 127)
      (check-range make-u16vector u16vector-ref u16vector-set! 0 65535)
      (check-range make-s16vector s16vector-ref s16vector-set! -32768 32767)
      (check-range make-u32vector u32vector-ref u32vector-set! 0 (1- (expt 2 32)))
      (check-range make-s32vector s32vector-ref s32vector-set! (- (expt 2 31)) (1- (expt 2 31)))
      (check-range make-u64vector u64vector-ref u64vector-set! 0 (1- (expt 2 64)))
      (check-range make-s64vector s64vector-ref s64vector-set! (- (expt 2 63)) (1- (expt 2 63))))
    (test-case "floats"
      (def v (make-f64vector 3))
      (set! (f64vector-ref v 1) 1e300)
      (check (f64vector->list v) => '(0. 1e300 0.))
      (check (f32vector-ref (f32vector .1) 0) => .10000000149011612)
      (check-exception (f64vector-set! v 0 1) exception?)
      (check-exception (f64vector-ref (f32vector 1.) 0) exception?))
    (test-case "ranges"
      (def v (list->s16vector (iota 6)))
      (subs16vector-move! v 0 3 v 1)
      (subs16vector-fill! v 4 6 -1)
      (s16vector-swap! v 0 5)
      (check v => #s16(-1 0 1 2 -1 0))
      (check (s16vector-copy (s16vector-set v 2 9) 1 3) => #s16(0 9))
      (check (s16vector->list v 2 3) => '(1))
      (check-exception (s16vector-copy! v 4 v 0 3) exception?)
      (check-exception (s16vector-append v #u16(1)) exception?))
    (test-case "types are not equal to each other"
      (check (equal? #u8(1) #s8(1)) => #f))))

(def printing-test
  (test-suite "printing"
    (test-case "write and display"
      (def datum '(a: |b:| "c" #\d 'e #!void #!eof #!optional #&.5 #f64(1. 1e21)))
      (check (output-of write datum)
             => "(a: |b:| \"c\" #\\d 'e #!void #!eof #!optional #&.5 #f64(1. 1e21))")
      (check (output-of display datum)
             => "(a b: c d 'e #!void #!eof #!optional #&.5 #f64(1. 1e21))"))
    (test-case "objects without a notation"
      (check (output-of display [(point 1 "a") car]) => "(#<point x: 1 y: \"a\"> #<procedure car>)")
      (for-each
       (lambda (object name)
         (let (text (output-of display object))
           (##gc)
           (check text => (as-string "#<" name " #" (object->serial-number object) ">"))
           (check (object->string object) => text)))
       [(secret 1) (secret 1) (make-hash-table) (make-table) (open-input-string "")]
       '(secret secret hash-table table input-port)))
    (test-case "several values"
      (check (output-of displayln 1 " " '(a "b")) => "1 (a b)\n")
      (check (output-of println 1 '(a ("b" #(c)) . d) []) => "1abcd\n")
      (check (call-with-output-string (lambda (port) (print port: port 1 2))) => "12"))
    (test-case "a text may be cut short"
      (check (object->string '(λ λ λ) 7) => "(λ λ λ)")
      (check (object->string (iota 1000) 9) => "(0 1 2..."))
    (test-case "pretty printing"
      (check (output-of pp '(f 'x)) => "(f 'x)\n")
      (check (string-split (output-of pretty-print (iota 30)) #\newline)
             => ["(0" (map (cut as-string " " <>) (iota 28 1)) ... " 29)"]))
    (test-case "literals of source files"
      (check "\u03bb\101" => "λA")
      (check #<<TEXT
no "escapes" \n
 here
TEXT
             => "no \"escapes\" \\n\n here"))))
