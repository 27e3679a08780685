;; The error goes to the thread that fills the memory, and ends the program unless that handles it.
;; RUN: JIRD_HEAP_MAX=32M jird run %s
;; RUN: JIRD_HEAP_MAX=32M jird run --interpret %s
;; STATUS: 70
(export main)
(def stop (string->number (car (command-line))))
(def kept [])
(def (recurse n) (thread-yield!) (if (eqv? n stop) 0 (+ 1 (dig 5000 (1+ n)))))
(def (dig depth n) (if (zero? depth) (recurse n) (+ 1 (dig (1- depth) n))))
(def (hoard make) (set! kept (cons (make) kept)) (thread-yield!) (unless stop (hoard make)))

;; This thread does nearly all the allocation, and so nearly all the collections.
(def (churn-beside work)
  (let* ((is-done #f)
         (other (spawn (lambda () (work) (set! is-done #t)))))
    (do ((junk [] (iota 20000))) (is-done (length junk)) (thread-yield!))))

(def (survive work)
  (churn-beside
   (lambda ()
     (try (work)
          (catch (heap-overflow-exception? e) (displayln "caught " (pair? kept)) (set! kept []))))))

(def (main)
  (survive (lambda () (recurse 0)))
  (survive (lambda () (hoard (lambda () (iota 5000)))))
  (survive (lambda () (hoard (lambda () (make-vector 10000)))))
  (try (churn-beside (lambda () (recurse 0))) (catch (e) (displayln "the wrong thread"))))
;; CHECK: caught #f
;; CHECK-NEXT: caught #t
;; CHECK-NEXT: caught #t
;; CHECK-NEXT: out-of-memory-in-thread.ss:{{[89]}}:{{[0-9]+}}: error: out of memory: the recursion
