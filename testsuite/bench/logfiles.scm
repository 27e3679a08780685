;; File I/O: writes a log, and reads it back by line, by character and as data.
(import (scheme base) (scheme file) (scheme read) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define log-file "bench-requests.log")
(define data-file "bench-requests.data")
(define paths '#("/" "/index.html" "/search" "/cart/items" "/images/logo.png" "/account/settings"))
(define statuses '#(200 200 200 200 304 404 500))

(define (pick choices) (vector-ref choices (random-below (vector-length choices))))

(define (write-log count port)
  (define (field value) (display value port) (write-char #\, port))
  (do ((n 0 (+ n 1))) ((= n count))
    (field (+ 1700000000 n))
    (field (pick paths))
    (field (pick statuses))
    (write (random-below 50000) port)
    (newline port)))

(define (split-fields line)
  (let loop ((i (- (string-length line) 1)) (end (string-length line)) (fields '()))
    (cond ((< i 0) (cons (substring line 0 end) fields))
          ((char=? (string-ref line i) #\,) (loop (- i 1) i (cons (substring line (+ i 1) end) fields)))
          (else (loop (- i 1) end fields)))))

(define (for-each-read read-one use file)
  (call-with-input-file file
    (lambda (port)
      (do ((item (read-one port) (read-one port))) ((eof-object? item))
        (use item)))))

(define (convert-log port)
  (for-each-read read-line
                 (lambda (line)
                   (apply (lambda (time path status bytes)
                            (write `(request (time ,(string->number time))
                                             (path ,path)
                                             (status ,(string->number status))
                                             (bytes ,(string->number bytes)))
                                   port)
                            (newline port))
                          (split-fields line)))
                 log-file))

(define (bytes-by-path)
  (let ((totals (map (lambda (path) (cons path 0)) (vector->list paths))))
    (for-each-read read
                   (lambda (request)
                     (define (field name) (cadr (assq name (cdr request))))
                     (when (= (field 'status) 200)
                       (let ((total (assoc (field 'path) totals)))
                         (set-cdr! total (+ (cdr total) (field 'bytes))))))
                   data-file)
    totals))

(define (count-text file)
  (let ((characters 0) (lines 0))
    (for-each-read read-char
                   (lambda (char)
                     (set! characters (+ characters 1))
                     (when (char=? char #\newline) (set! lines (+ lines 1))))
                   file)
    (list lines characters)))

(call-with-output-file log-file (lambda (port) (write-log 250000 port)))
(call-with-output-file data-file convert-log)
(for-each (lambda (total) (report (car total) (cdr total))) (bytes-by-path))
(report "lines and characters:" (count-text log-file) (count-text data-file))
(delete-file log-file)
(delete-file data-file)
