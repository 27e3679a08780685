;; A call from C++ that ends inside a thread leaves that thread running.
(export main)

(def (evaluated-by-threads)
  (map thread-join! (map (lambda (n) (spawn (lambda () [n (eval `(let (m ,n) (* m m)))]))) '(1 2 3))))

(def (main)
  (displayln (evaluated-by-threads))
  (displayln (thread-join! (spawn (lambda () (try (eval '(car 1)) (catch (e) 'caught))))))
  (displayln (thread-join! (spawn (lambda () (eval '(begin (defsyntax (m stx) (* 6 7)) (m))))))))
