(import (scheme base) (scheme read) (scheme write) (check))

(define (parse text) (read (open-input-string text)))
(define (text-of put v)
  (let ((port (open-output-string)))
    (put v port)
    (get-output-string port)))
(define (written v) (text-of write v))
(define (unreadable? text) (guard (e (#t (read-error? e))) (parse text) #f))

;; Reading
(check (parse "(a (1/2 . -2.5) #(#t \"s\") #u8(1 2) #\\a)")
       '(a (1/2 . -2.5) #(#t "s") #u8(1 2) #\a))
(check (parse "`(,a ,@b 'c)") '(quasiquote ((unquote a) (unquote-splicing b) (quote c))))
(check (parse "; a\n#| b #| c |# |# (#;d e . #; #;f g h)") '(e . h))
(check (eof-object? (parse " #;a ; b")) #t)
(check (let ((p (open-input-string "#!fold-case A B"))) (read p) (read p)) 'b)
(check (let ((p (open-input-string "(a) b"))) (read p) (read-line p)) " b")
(check (let ((v (parse "#1=(a #(#1#))"))) (eq? v (vector-ref (cadr v) 0))) #t)
(check (map unreadable? '("(" ")" "(a . )" "(. a)" "\"a" "#u8(256)" "#1#" "#\\nope" "[a]" "'"))
       (make-list 10 #t))

;; Writing
(check (written '(a (1 . 2) #(#t ()) #u8(3) 'q)) "(a (1 . 2) #(#t ()) #u8(3) (quote q))")
(check (written "a\"\\\n\x1;λ") "\"a\\\"\\\\\\n\\x1;λ\"")
(check (written '(#\a #\space #\null #\x1 #\λ)) "(#\\a #\\space #\\null #\\x1 #\\λ)")
(check (written (map string->symbol '("" "." "a b" "1" "+i" "#a" "+" "..." "A")))
       "(|| |.| |a b| |1| |+i| |#a| + ... A)")
(check (text-of display '("a b" #\c |d e|)) "(a b c d e)")

(define-record-type <point> (make-point x y) point? (x point-x) (y point-y))
(check (written (make-point 1 "y")) "#<point x: 1 y: \"y\">")
(check (written (list car (eof-object))) "(#<procedure car> #!eof)")
(check (written (guard (e (#t e)) (error "bad" 1 'a))) "#<error \"bad\" 1 a>")

;; Labels
(define shared (let ((part (list 1))) (list part part)))
(define ring (let ((items (list 1 2))) (set-cdr! (cdr items) items) items))
(check (written shared) "((1) (1))")
(check (text-of write-simple shared) "((1) (1))")
(check (text-of write-shared shared) "(#0=(1) #0#)")
(check (written (cons 0 ring)) "(0 . #0=(1 2 . #0#))")
(check (text-of display ring) "#0=(1 2 . #0#)")
(check-error (text-of write-simple ring))

;; The collector runs while this is being read.
(define many-shared
  (do ((i 0 (+ i 1)) (items '() (let ((part (vector i))) (cons part (cons part items)))))
      ((= i 100000) items)))
(check (let ((back (parse (text-of write-shared many-shared))))
         (list (equal? back many-shared) (eq? (car back) (cadr back))))
       '(#t #t))

(check-report)
