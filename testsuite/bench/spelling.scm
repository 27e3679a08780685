;; Strings: splits and case-folds text, searches it, and corrects words by edit distance.
(import (scheme base) (scheme char) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

(define syllables
  '#("an" "ber" "co" "dis" "el" "for" "gra" "hy" "in" "ly" "ment" "no" "or" "pre" "qui" "sta" "tion"))

(define (pick choices) (vector-ref choices (random-below (vector-length choices))))

(define (collect count make)
  (do ((n 0 (+ n 1)) (items '() (cons (make) items))) ((= n count) items)))

(define (random-word)
  (apply string-append (collect (+ 2 (random-below 3)) (lambda () (pick syllables)))))

(define dictionary (list->vector (collect 1000 random-word)))

(define (capitalize word)
  (string-append (string (char-upcase (string-ref word 0))) (substring word 1 (string-length word))))

(define (random-text words)
  (let ((port (open-output-string)))
    (do ((n 0 (+ n 1))) ((= n words) (get-output-string port))
      (let ((word (pick dictionary)))
        (write-string (if (= 0 (modulo n 9)) (capitalize word) word) port)
        (write-string (pick '#(" " " " " " ", " ". ")) port)))))

(define (split-words text)
  (let loop ((i 0) (start 0) (words '()))
    (cond ((= i (string-length text)) (reverse words))
          ((char-alphabetic? (string-ref text i)) (loop (+ i 1) start words))
          ((= i start) (loop (+ i 1) (+ i 1) words))
          (else (loop (+ i 1) (+ i 1) (cons (string-map char-downcase (substring text start i))
                                            words))))))

(define (occurrences pattern text)
  (define (match-at? start)
    (let loop ((i 0))
      (or (= i (string-length pattern))
          (and (char=? (string-ref pattern i) (string-ref text (+ start i))) (loop (+ i 1))))))
  (do ((start (- (string-length text) (string-length pattern)) (- start 1))
       (count 0 (if (match-at? start) (+ count 1) count)))
      ((< start 0) count)))

(define (edit-distance a b)
  (let* ((width (string-length b)) (row (make-vector (+ width 1))))
    (do ((j 0 (+ j 1))) ((> j width)) (vector-set! row j j))
    (do ((i 0 (+ i 1))) ((= i (string-length a)) (vector-ref row width))
      (vector-set! row 0 (+ i 1))
      (let across ((j 0) (diagonal i))
        (when (< j width)
          (let ((above (vector-ref row (+ j 1)))
                (cost (if (char=? (string-ref a i) (string-ref b j)) 0 1)))
            (vector-set! row (+ j 1) (min (+ above 1) (+ (vector-ref row j) 1) (+ diagonal cost)))
            (across (+ j 1) above)))))))

(define (correct word)
  (let ((best #f) (least 1000))
    (vector-for-each (lambda (candidate)
                       (let ((distance (edit-distance word candidate)))
                         (when (< distance least) (set! best candidate) (set! least distance))))
                     dictionary)
    best))

(define (garble word)
  (let ((letters (string->list word)))
    (list->string (cons (cadr letters) (cons (car letters) (cddr letters))))))

(define text (random-text 250000))
(define words (split-words text))
(report "words:" (length words) "last in order:"
        (let loop ((rest words) (last ""))
          (if (null? rest) last (loop (cdr rest) (if (string<? last (car rest)) (car rest) last)))))
(report "occurrences:" (map (lambda (p) (occurrences p text)) '("tionly" ". Pre" "quiqui" "ment, ")))
(do ((rest words (cdr rest))
     (n 0 (+ n 1))
     (fixed 0 (if (string=? (correct (garble (car rest))) (car rest)) (+ fixed 1) fixed)))
    ((= n 400) (report "corrected:" fixed "of" n)))
