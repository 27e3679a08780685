;; Closures: parser combinators for arithmetic, and a backtracking matcher for regular expressions.
(import (scheme base) (scheme char) (scheme write))

(define (report label . items)
  (display label)
  (for-each (lambda (item) (display " ") (display item)) items)
  (newline))

(define seed 20240229)
(define (random-below limit)
  (set! seed (modulo (* seed 48271) 2147483647))
  (modulo seed limit))

;; A parser takes a list of characters, and gives #f or a pair of a value and the rest.
(define (return value) (lambda (input) (cons value input)))

(define (bind parser next)
  (lambda (input)
    (let ((result (parser input)))
      (and result ((next (car result)) (cdr result))))))

(define (either first second) (lambda (input) (or (first input) (second input))))
(define (satisfying ok?) (lambda (input) (and (pair? input) (ok? (car input)) input)))
(define (literal char) (satisfying (lambda (other) (char=? char other))))

(define-syntax sequence
  (syntax-rules (<-)
    ((_ last) last)
    ((_ (name <- parser) more ...) (bind parser (lambda (name) (sequence more ...))))
    ((_ parser more ...) (bind parser (lambda (ignored) (sequence more ...))))))

(define (chain operand operator)
  (define (rest total)
    (either (sequence (combine <- operator) (value <- operand) (rest (combine total value)))
            (return total)))
  (bind operand rest))

(define (modular operation) (lambda (a b) (modulo (operation a b) 1000003)))
(define (operator char operation) (sequence (literal char) (return (modular operation))))

(define digit (sequence (char <- (satisfying char-numeric?)) (return (digit-value char))))
(define number (chain digit (return (lambda (high low) (+ (* high 10) low)))))
(define factor
  (either number (sequence (literal #\() (value <- expression) (literal #\)) (return value))))
(define expression
  (chain (chain factor (operator #\* *)) (either (operator #\+ +) (operator #\- -))))

(define (random-expression depth rest)
  (if (= depth 0)
      (append (string->list (number->string (random-below 1000))) rest)
      (let* ((right (random-expression (- depth 1) (cons #\) rest)))
             (sign (string-ref "+-*" (random-below 3))))
        (cons #\( (random-expression (- depth 1) (cons sign right))))))

;; Each matcher takes the text and a position, and knows the matcher that follows it.
(define (compile-pattern pattern next)
  (cond ((char? pattern)
         (lambda (text i)
           (and (< i (string-length text)) (char=? (string-ref text i) pattern) (next text (+ i 1)))))
        ((null? pattern) next)
        ((eq? (car pattern) 'or)
         (let ((first (compile-pattern (cadr pattern) next))
               (second (compile-pattern (cddr pattern) next)))
           (lambda (text i) (or (first text i) (second text i)))))
        ((eq? (car pattern) 'many)
         (letrec ((again (lambda (text i) (or (body text i) (next text i))))
                  (body (compile-pattern (cdr pattern) (lambda (text i) (again text i)))))
           again))
        (else (compile-pattern (car pattern) (compile-pattern (cdr pattern) next)))))

(define (count-matches pattern text)
  (let ((match? (compile-pattern pattern (lambda (text i) #t))))
    (do ((i 0 (+ i 1)) (count 0 (if (match? text i) (+ count 1) count)))
        ((= i (string-length text)) count))))

(define source (random-expression 12 '()))
(do ((round 0 (+ round 1)) (total 0 (+ total (car (expression source)))))
    ((= round 300) (report "total:" total)))

(define genome (make-string 2000000))
(do ((i 0 (+ i 1))) ((= i (string-length genome)))
  (string-set! genome i (string-ref "acgt" (random-below 4))))
(for-each (lambda (pattern) (report "matches:" (count-matches pattern genome)))
          '((#\a (many (or #\c #\g)) #\t #\t)
            ((many (or #\a (or #\c #\g))) #\t #\a #\g)
            ((many #\g #\c) (or (#\a #\t #\g) #\t #\a #\a) (many #\a) #\c)))
