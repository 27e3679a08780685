;; max-rss-mb: 80
;; A procedure with a Maybe result runs in constant space when it calls itself or its like.
(export main)

(defstruct Mark (position))

(def (seek n) => (Maybe Mark)
  (cond ((= n 0) (Mark 'end)) ((< n 0) n) (else (seek (- n 1)))))

(def (ping (n : :fixnum)) => (Maybe :fixnum) (if (= n 0) #f (pong (- n 1))))
(def (pong (n : :fixnum) (step 1)) => (Maybe :fixnum) (if (= n 0) n (ping (- n step))))

(def (rounds n) => (Maybe :symbol)
  (let inner ((left 2))
    (cond ((= n 0) 'done) ((= left 0) (rounds (- n 1))) (else (inner (- left 1))))))

(def (halves n . more) => (Maybe :fixnum)
  (let-values (((half odd) (floor/ n 2)))
    (cond ((= n 0) half) ((= odd 1) (halves (- n 1))) (else (apply halves (- n 1) more)))))

(def (main . args)
  (def count 8000000)
  (displayln (Mark-position (seek count)))
  (displayln (ping count) " " (pong count))
  (displayln (rounds count) " " (halves count)))
