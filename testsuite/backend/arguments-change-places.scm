;; RUN: jird run %s
;; RUN: jird run -O0 %s
;; A tail call moves all its arguments at once, between registers, float registers and slots.
(import (scheme base) (scheme write))
(define (turn n a b c d e f g h i u v w x y z)
  (if (= n 0)
      (list a b c d e f g h i (- u) (- v) (- w) (- x) (- y) (- z))
      (turn-back (- n 1) b c d e f g h i a v w x y z u)))
(define (turn-back n a b c d e f g h i u v w x y z)
  (write n)
  (turn n a b c d e f g h i u v w x y z))
(write (turn 2 'a 'b 'c 'd 'e 'f 'g 'h 'i 1.5 2.5 3.5 4.5 5.5 6.5))
(write (turn-back 0 'a 'b 'c 'd 'e 'f 'g 'h 'i 1.5 2.5 3.5 4.5 5.5 6.5))
;; CHECK: 10(c d e f g h i a b -3.5 -4.5 -5.5 -6.5 -1.5 -2.5)
;; CHECK: 0(a b c d e f g h i -1.5 -2.5 -3.5 -4.5 -5.5 -6.5)
