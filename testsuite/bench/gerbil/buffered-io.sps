;; The twin of buffered-io.ss, on Chez Scheme's ports.
(import (chezscheme))

(define records 20000)
(define rounds 60)
(define names '#("harbour" "café crème" "a somewhat longer line of plain text" "Ελλάδα" ""))
(define utf-8 (make-transcoder (utf-8-codec) (eol-style none)))

(define (put-varuint out n)
  (cond ((< n 128) (put-u8 out n))
        (else (put-u8 out (fxior 128 (fxand n 127))) (put-varuint out (fxsrl n 7)))))

(define (get-varuint in)
  (let next ((n 0) (shift 0))
    (let* ((byte (get-u8 in)) (n (+ n (ash (fxand byte 127) shift))))
      (if (fx< byte 128) n (next n (fx+ shift 7))))))

(define (put-u32 out n)
  (do ((shift 24 (fx- shift 8))) ((fx< shift 0)) (put-u8 out (fxand (fxsrl n shift) 255))))

(define (get-u32 in)
  (do ((i 0 (fx+ i 1)) (n 0 (+ (* n 256) (get-u8 in)))) ((fx= i 4) n)))

(define (get-utf8-line in)
  (let next ((bytes '()))
    (let ((byte (get-u8 in)))
      (if (fx= byte 10)
          (utf8->string (u8-list->bytevector (reverse! bytes)))
          (next (cons byte bytes))))))

(define (encode)
  (call-with-bytevector-output-port
   (lambda (out)
     (do ((i 0 (+ i 1))) ((= i records))
       (put-varuint out (* i 37))
       (put-u32 out (* i 1001))
       (put-bytevector out (string->utf8 (vector-ref names (remainder i 5))))
       (put-u8 out 10)))))

(define (sum-records in)
  (do ((i 0 (+ i 1))
       (sum 0 (let* ((a (get-varuint in)) (b (get-u32 in)))
                (+ sum a b (string-length (get-utf8-line in))))))
      ((= i records) sum)))

(define (sum-bytes in)
  (let next ((sum 0))
    (let ((byte (get-u8 in)))
      (if (eof-object? byte) sum (next (+ sum byte))))))

(define (sum-chars)
  (define (write-names out)
    (do ((i 0 (+ i 1))) ((= i records))
      (string-for-each (lambda (c) (put-char out c)) (vector-ref names (remainder i 5)))))
  (let* ((bytes (call-with-bytevector-output-port write-names utf-8))
         (in (open-bytevector-input-port bytes utf-8)))
    (let next ((sum 0))
      (let ((char (get-char in)))
        (if (char? char) (next (+ sum (char->integer char))) sum)))))

(do ((round 0 (+ round 1))
     (sum 0 (let ((bytes (encode)))
              (+ sum (sum-records (open-bytevector-input-port bytes))
                 (sum-bytes (open-bytevector-input-port bytes)) (sum-chars)))))
    ((= round rounds) (display sum) (newline)))
