;;; The arguments of wild calls. No text here has a slash, a tilde at its start or two dots, so as a
;;; path each stays inside the current folder.
(export #t)

;; `make` gives a new value each time, since a call may change it. The `size` is `ordinary`, `odd`,
;; `huge`, or `endless` for what a procedure may rightly never get to the end of.
(defstruct sample (family size label make))

(defrule (samples family size expression ...)
  [(make-sample 'family 'size (object->string 'expression) (lambda () expression)) ...])

;; A procedure that is given to a call raises in the end, so no loop around it is endless.
(def fuel 0)
(def (refuel!) (set! fuel 300))
(defrule (fueled arguments body)
  (lambda arguments
    (set! fuel (- fuel 1))
    (when (< fuel 0) (error "out of fuel"))
    body))

(def (closed port) (close-port port) port)
(def (ring . items) (apply circular-list items))
(def (inside-itself) (let (v (vector 1 2)) (vector-set! v 0 v) v))
(defstruct point (x y) transparent: #t)
(defclass shape (name))

(def all-samples
  (append
   (samples number ordinary 0 1 2 3 8 1.5)
   (samples number odd -1 -2 4 7 10 37 60 61 62 63 64 65 -61 -64 127 128 255 256 -129 0. -0. 2. -1.5
            +nan.0 5e-324 1e-30 1/2 -7/3 +i 1.5-2.i (make-rectangular +nan.0 1.) #xD800 65536)
   (samples number huge #x110000 2147483647 2147483648 -2147483649 4294967296 4294967297
            (expt 2 53) (expt 2 58) (expt 2 59) (- (expt 2 60) 1) (- (expt 2 60)) (expt 2 60)
            (- -1 (expt 2 60)) (expt 2 63) (- (expt 2 63)) (expt 2 64) (expt 10 40) (- (expt 10 40))
            (/ (expt 10 40) 3) (/ 1 (expt 10 400)) +inf.0 -inf.0 1e19 1.7e308 -1.7e308)
   (samples string ordinary (string-copy "abc def") (string-copy "12"))
   (samples string odd "literal" (symbol->string 'car) (make-string 0) (string-copy "aλ😀ß")
            (string #\a #\nul #\b) (string-copy "z~a%s\\(#[{\"\n") (make-string 300 #\z))
   (samples char ordinary #\a)
   (samples char odd #\nul #\space #\7 #\ÿ #\λ #\x10FFFF)
   (samples symbol ordinary 'a 'name)
   (samples symbol odd '|| 'big 'little (gensym) size: test: init: weak-keys: path:)
   (samples constant ordinary #f #t)
   (samples constant odd (void) (eof-object) absent-value #!key #!unbound (values 1 2) (values))
   (samples list ordinary (list 1 2 3) (list (cons 'a 1) (cons 'b 2)) (list) (list "a" "b")
            (list #\a #\b))
   (samples list odd (cons 1 2) (cons* 1 2 3) (list 'a 1 'b) (list (list 1 2) (list))
            (list (cons 'a 1) 5) (list 256 -1 1.5) (iota 300) (list path: "a") (list init: 5)
            (cons "a" "b") (cons #\a 1) (cons (vector 1) 2) (cons (u8vector 1) 2) (cons (list 1) 2)
            (list (vector 1) (vector)) (list (u8vector 1) (u8vector)) (list 'a 'b) (list point::t))
   (samples list endless (ring 1 2) (ring (cons 'a 1)) (ring #\a) (ring "a") (ring (vector))
            (ring (u8vector)) (ring 'a) (list (ring 1)))
   (samples vector ordinary (vector 3 1 2 5))
   (samples vector odd (vector) (vector #\a "b" 1.5) (make-vector 5000 0))
   (samples vector endless (inside-itself))
   ;; A literal is the same each time, so an earlier call may have made it circular.
   (samples list endless '(1 2 3))
   (samples vector endless '#(1 2))
   (samples bytes ordinary (u8vector 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16))
   (samples bytes odd '#u8(1 2) (u8vector) (u8vector 255) (u8vector 240 159 152)
            (make-u8vector 32 255))
   (samples numeric-vector ordinary (s8vector 1 2) (u16vector 1 2) (s16vector 1 2) (u32vector 1 2)
            (s32vector 1 2) (u64vector 1 2) (s64vector 1 2) (f32vector 1. 2.) (f64vector 1. 2.))
   (samples procedure ordinary (fueled args (if (pair? args) (car args) 0)) (fueled args #t)
            (fueled args #f))
   (samples procedure odd (fueled args args) (fueled args (values 1 2)) (fueled args (values))
            (fueled args -1) (fueled args #\λ) (fueled args (expt 2 64)) (fueled args (raise 'out))
            (fueled (a b) (< a b)) (fueled () 0))
   (samples table ordinary (hash (a 1) ("b" 2)))
   (samples table odd (make-hash-table-eq weak-keys: #t) (make-hash-table-string))
   (samples port ordinary (open-input-string "(a 1) b\nc") (open-output-string)
            (open-input-u8vector (u8vector 200 2 3)) (open-output-u8vector))
   (samples port odd (open-input-string "") (closed (open-input-string "a"))
            (closed (open-output-string)) (closed (open-output-u8vector)))
   (samples thread ordinary (make-thread void 'sample (make-thread-group 'sample #f)))
   (samples object ordinary (make-point 1 2) point::t (box 1) (char-set #\a #\λ))
   (samples object odd (make-shape name: 1) shape::t (delay 1) (make-parameter 1)
            (datum->syntax #f '(a b)) (datum->syntax #f 'a)
            (with-catch values (cut read (open-input-string "("))))))
