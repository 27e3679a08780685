;;; Prints what the operations that have inline versions give at the edges of their ranges, a call
;;; to a line. The compiler sees each call, but not the arguments.
(def hide (if (getenv "NEVER_SET" #f) reverse values))

(def integers
  (hide (append [0 1 -1 2 -2 3 7 -7 59 60 61 62 63 64 65 -60 -61 -63 -64 -65 255 256]
                (concatenate (map (lambda (bits)
                                    (let (n (expt 2 bits)) [(- n 1) n (- n) (- -1 n)]))
                                  [30 31 32 53 60 63])))))
(def others
  (hide [0. -0. .5 -2.5 1e18 1.2e18 -1e19 1e308 5e-324 +inf.0 -inf.0 +nan.0 1/2 #\a "a" #f]))
(def anything (append integers others))
(def characters
  (hide (cons 5 (map integer->char [0 47 48 57 64 65 90 96 122 127 128 223 255 #x10FFFF]))))
(def codes (append [#xD7FF #xD800 #xDFFF #xE000 #x10FFFF #x110000] anything))
;; A longer shift makes a number that takes long to print.
(def shifts (filter (lambda (v) (not (and (exact-integer? v) (< 256 v (expt 2 40))))) anything))

(def (show name procedure . arguments)
  (write [name arguments ... (with-catch (lambda (_) 'error) (cut apply procedure arguments))])
  (newline))

(def (each name procedure firsts) (for-each (cut show name procedure <>) firsts))
(def (each-pair name procedure firsts seconds)
  (for-each (lambda (a) (for-each (cut show name procedure a <>) seconds)) firsts))

(defrule (unary operands operation ...)
  (begin (each 'operation (lambda (a) (operation a)) operands) ...))

;; Where the operands are known to be fixnums, no test of them comes before the inline version.
(defrule (binary seconds operation ...)
  (begin (each-pair 'operation
                    (lambda (a b)
                      (if (and (fixnum? a) (fixnum? b)) (operation a b) (operation a b)))
                    anything seconds)
         ...))

(defrule (by-constants operation constant ...)
  (each-pair 'operation (lambda (a b) (case b ((constant) (operation a constant)) ...))
             anything (hide [constant ...])))

(defrule (indexed (make ref store! good) ...)
  (begin (begin (each 'ref (lambda (i) (ref (hide make) i)) anything)
                (each 'ref (lambda (i) (ref make i)) anything)
                (each 'store! (lambda (i) (let (v make) (store! v i good) v)) anything)
                (each 'store! (lambda (x) (let (v make) (store! v 1 x) v)) anything))
         ...))

(unary anything - abs exact inexact floor ceiling truncate round sqrt even? finite? integer? square
       bitwise-not bit-count integer-length real-part imag-part fxabs fxsquare fx1+ fx1- fxwrapabs
       fxbit-count fxlength fxfirst-set-bit flsqrt fixnum->flonum car cdr unbox vector-length
       string-length bytevector-length)
(unary codes integer->char)
(unary characters char->integer char-alphabetic? char-numeric? char-whitespace? char-upper-case?
       char-lower-case? digit-value char-upcase char-downcase char-foldcase)
(binary anything + - * / = < <= min max quotient remainder modulo floor-quotient bitwise-and
        bitwise-ior bitwise-xor eqv? equal? fx+ fx- fx* fxquotient fxremainder fxmodulo fxwrap+
        fxwrap- fxwrap* fxwrapquotient fxarithmetic-shift-right fxwraparithmetic-shift
        fxwraplogical-shift-right fxbit-set? bit-set?)
(binary shifts arithmetic-shift fxarithmetic-shift fxarithmetic-shift-left)
(by-constants arithmetic-shift 1 59 60 61 64 -1 -60 -61 -64)
(by-constants * -1 0 2 1073741824)
(by-constants quotient -1 0 2 -4 7)
(by-constants remainder -1 0 2 -4 7)
(by-constants modulo -1 0 2 -4 7)
(indexed ((vector 1 2 3) vector-ref vector-set! 0)
         ((string #\a #\b #\c) string-ref string-set! #\λ)
         ((bytevector 1 2 3) bytevector-u8-ref bytevector-u8-set! 0)
         ((s8vector 1 2 3) s8vector-ref s8vector-set! 0)
         ((u32vector 1 2 3) u32vector-ref u32vector-set! 0)
         ((s64vector 1 2 3) s64vector-ref s64vector-set! 0)
         ((u64vector 1 2 3) u64vector-ref u64vector-set! 0)
         ((f32vector 1. 2. 3.) f32vector-ref f32vector-set! 0.))
