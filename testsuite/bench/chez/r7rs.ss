;; The part of R7RS that the benchmarks use, for Chez Scheme. Whatever Chez has is used as it is.
;; The rest are small wrappers, which whole-program compilation inlines.
(library (r7rs)
  (export)
  (import (except (chezscheme)
                  assoc bytevector-copy bytevector-copy! call-with-output-file define-record-type
                  error member open-output-file string->list string-copy string-copy! vector-copy
                  with-output-to-file)
          (prefix (chezscheme) chez:))

  (export (import (except (chezscheme)
                          assoc bytevector-copy bytevector-copy! call-with-output-file
                          define-record-type error member open-output-file string->list string-copy
                          string-copy! vector-copy with-output-to-file))
          assoc bytevector-copy bytevector-copy! call-with-output-file current-jiffy current-second
          define-record-type digit-value error error-object-irritants error-object-message
          error-object? exact-integer? floor-remainder jiffies-per-second member open-output-file
          read-line square string->list string-copy string-copy! string-map vector-copy
          vector-copy! with-output-to-file write-string
          (rename (quotient truncate-quotient) (remainder truncate-remainder)))

  ;; Sealed and nongenerative, with immutable fields where possible: Chez's fastest records.
  (define-syntax define-record-type
    (lambda (form)
      (define (field-spec spec)
        (syntax-case spec ()
          ((field get) #'(immutable field get))
          ((field get set) #'(mutable field get set))))
      (syntax-case form ()
        ((_ name (make argument ...) predicate (field accessor ...) ...)
         (with-syntax (((spec ...) (map field-spec #'((field accessor ...) ...))))
           #'(chez:define-record-type (name make predicate)
               (nongenerative)
               (sealed #t)
               (fields spec ...)
               (protocol (lambda (new)
                           (let ((field #f) ...)
                             (lambda (argument ...) (new field ...)))))))))))

  (define (error message . irritants)
    (raise (condition (make-error) (make-message-condition message)
                      (make-irritants-condition irritants))))
  (define (error-object? object) (condition? object))
  (define (error-object-message object) (condition-message object))
  (define (error-object-irritants object) (condition-irritants object))

  (define (square x) (* x x))
  (define (floor-remainder n d) (modulo n d))
  (define (exact-integer? x) (or (fixnum? x) (bignum? x)))
  (define (digit-value char)
    (and (char<=? #\0 char #\9) (char- char #\0)))

  (define member
    (case-lambda
      ((item items) (chez:member item items))
      ((item items same?) (memp (lambda (other) (same? item other)) items))))
  (define assoc
    (case-lambda
      ((key entries) (chez:assoc key entries))
      ((key entries same?) (assp (lambda (other) (same? key other)) entries))))

  ;; Defines a procedure of (ARGUMENT ... SEQUENCE [START [END]]).
  (define-syntax define-ranged
    (syntax-rules ()
      ((_ (name argument ... (sequence length) start end) whole part)
       (define name
         (case-lambda
           ((argument ... sequence) whole)
           ((argument ... sequence start) (name argument ... sequence start (length sequence)))
           ((argument ... sequence start end) part))))))

  (define-ranged (string-copy (text string-length) start end)
    (chez:string-copy text)
    (substring text start end))
  (define-ranged (string->list (text string-length) start end)
    (chez:string->list text)
    (chez:string->list (substring text start end)))
  (define-ranged (string-copy! to at (from string-length) start end)
    (string-copy! to at from 0)
    (chez:string-copy! from start to at (fx- end start)))
  (define-ranged (bytevector-copy! to at (from bytevector-length) start end)
    (bytevector-copy! to at from 0)
    (chez:bytevector-copy! from start to at (fx- end start)))
  (define-ranged (bytevector-copy (from bytevector-length) start end)
    (chez:bytevector-copy from)
    (let ((to (make-bytevector (fx- end start))))
      (bytevector-copy! to 0 from start end)
      to))
  (define-ranged (vector-copy! to at (from vector-length) start end)
    (vector-copy! to at from 0)
    (if (fx<= at start)
        (do ((i start (fx+ i 1)) (j at (fx+ j 1))) ((fx>= i end))
          (vector-set! to j (vector-ref from i)))
        (do ((i (fx- end 1) (fx- i 1)) (j (fx+ at (fx- end start 1)) (fx- j 1))) ((fx< i start))
          (vector-set! to j (vector-ref from i)))))
  (define-ranged (vector-copy (from vector-length) start end)
    (chez:vector-copy from)
    (let ((to (make-vector (fx- end start))))
      (vector-copy! to 0 from start end)
      to))

  (define (string-map f text)
    (let ((result (make-string (string-length text))))
      (do ((i 0 (fx+ i 1))) ((fx= i (string-length text)) result)
        (string-set! result i (f (string-ref text i))))))

  (define (open-output-file file) (chez:open-output-file file 'replace))
  (define (call-with-output-file file use) (chez:call-with-output-file file use 'replace))
  (define (with-output-to-file file thunk) (chez:with-output-to-file file thunk 'replace))
  (define read-line
    (case-lambda
      (() (get-line (current-input-port)))
      ((port) (get-line port))))
  (define write-string
    (case-lambda
      ((text) (put-string (current-output-port) text))
      ((text port) (put-string port text))))

  (define (jiffies-per-second) 1000000000)
  (define (nanoseconds time)
    (+ (* (time-second time) (jiffies-per-second)) (time-nanosecond time)))
  (define (current-jiffy) (nanoseconds (current-time 'time-monotonic)))
  (define (current-second) (inexact (/ (nanoseconds (current-time)) (jiffies-per-second)))))
