;; max-rss-mb: 200
(export main)

(def (main)
  (let (threads (map (lambda (i) (spawn (lambda () (+ i (thread-receive))))) (iota 100000)))
    (thread-yield!)
    (for-each (lambda (t) (thread-send t 1)) threads)
    (displayln (apply + (map thread-join! threads)))
    ;; The program ends with `main`.
    (spawn thread-sleep! +inf.0)
    (thread-yield!)))
