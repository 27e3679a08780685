;; Each wait here ends only if another thread gets a turn that nobody gives it.
(export main)

(def flag #f)

(def (while-another-sets-the-flag spin)
  (set! flag #f)
  (spawn (lambda () (set! flag #t)))
  (displayln (spin)))

(def (ping n) (if flag 'tail-calls (pong (fxxor n 1))))
(def (pong n) (if flag 'tail-calls (ping (fxxor n 2))))

;; Its flonums and its list must come through the switches and the other threads' collections.
(def (keep-registers items)
  (let loop ((a 1.5) (b 2.5) (c 3.5) (d 4.5) (e 5.5) (i 0))
    (if (and flag (fx= i 0))
      [a b c d e items]
      (loop b c d e a (if (fx= i 4) 0 (fx+ i 1))))))

;; What was found out about the pair's contents must not outlast a turn of the loop.
(def (add-until-it-fails p)
  (spawn set-car! p "one")
  (if (fixnum? (car p))
    (let loop ((sum 0)) (loop (fxand (+ sum (car p)) 255)))
    (+ (car p) 1)))

(def (main)
  (while-another-sets-the-flag (lambda () (until flag) 'loop))
  (while-another-sets-the-flag (cut ping 0))
  (while-another-sets-the-flag (lambda () (spawn ##gc) (keep-registers (iota 2))))
  (displayln (with-catch type-exception? (cut add-until-it-fails (list 1))))
  (let (spinner (spawn (lambda () (let loop () (loop)))))
    (thread-sleep! 0.001)
    (thread-terminate! spinner)
    (displayln 'terminated)))
