;; max-rss-mb: 120
;; The check of a result leaves tail calls alone, in a loop and in the shared code of a `match`.
(import :std/types)

(sig through-match (-> (list-of fixnum) fixnum symbol))
(def (through-match items n)
  (match items
    ([0 0] 'zeros)
    (_ (if (fx= n 0) 'done (through-match items (fx- n 1))))))

(sig through-loop (-> fixnum symbol))
(def (through-loop n)
  (let loop ((i 0))
    (cond ((fx= n 0) 'done)
          ((fx< i 1) (loop (fx+ i 1)))
          (else (through-loop (fx- n 1))))))

(def (unsigned x) x)
(sig leaves-loop (-> symbol))
(def (leaves-loop) (let loop ((i 0)) (if (fx< i 1) (loop (fx+ i 1)) (unsigned (read-all)))))

(displayln (through-match '(0 1) 10000000) " " (through-loop 10000000))
(displayln (with-catch error-message leaves-loop))
