;; Places eight queens so that none attacks another, and counts the ways to do it.
(import (scheme base) (scheme write))

(define size 8)

;; A board is the list of its queens' columns, newest row first.
(define (safe? column board)
  (let loop ((rest board) (distance 1))
    (or (null? rest)
        (and (not (= column (car rest)))
             (not (= distance (abs (- column (car rest)))))
             (loop (cdr rest) (+ distance 1))))))

(define (completions board)
  (if (= (length board) size)
      (list board)
      (do ((column 0 (+ column 1))
           (found '() (if (safe? column board)
                          (append found (completions (cons column board)))
                          found)))
          ((= column size) found))))

(define (show-row queen)
  (do ((column 0 (+ column 1))) ((= column size) (newline))
    (display (if (= column queen) " Q" " ."))))

(define solutions (completions '()))
(for-each show-row (car solutions))
(display "One of ")
(display (length solutions))
(display " solutions.\n")
