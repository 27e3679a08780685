;; A pipeline of threads with short channels between them, and a fan-in from many producers.
(import :std/sync/channel)
(export main)

(def (stage from to step)
  (let loop ()
    (let (item (channel-get from))
      (if (eof-object? item)
        (channel-close to)
        (begin (channel-put to (+ item step)) (loop))))))

(def (produce to count)
  (do ((i 0 (+ i 1))) ((= i count)) (channel-put to i)))

(def (sum-of from count)
  (let loop ((sum 0) (left count))
    (if (= left 0) sum (loop (+ sum (channel-get from)) (- left 1)))))

(def (pipeline stages count)
  (let (first (make-channel 16))
    (spawn (lambda () (produce first count) (channel-close first)))
    (sum-of (foldl (lambda (step from)
                     (let (to (make-channel 16))
                       (spawn stage from to step)
                       to))
                   first (iota stages))
            count)))

(def (fan-in producers count)
  (let (to (make-channel 64))
    (for-each (lambda (i) (spawn produce to count)) (iota producers))
    (sum-of to (* producers count))))

(def (main)
  (displayln (pipeline 8 200000))
  (displayln (fan-in 50 4000)))
