;; RUN: jird run %s
;; A `case` that is long enough for a jump table, with a repeated datum, and keys of other types.
(import (scheme base) (scheme read) (scheme write))
(define (classify key)
  (case key
    ((a b c d) 1)
    ((e) 2)
    ((f g h i j k l m) 3)
    ((n o p q r s t u v w x y z a) 4)
    ((7) 5)
    (else 0)))
(write (map classify (read (open-input-string "(a d e f m n z other aa \"a\" 7 8 #\\a (a) 1e300)"))))
;; CHECK: (1 1 2 3 3 4 4 0 0 0 5 0 0 0 0)
