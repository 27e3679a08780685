;;; Takes memory without end, in the way that the variable WAY names.
(def never (getenv "NEVER_SET" #f))

(def (forever step start)
  (let next ((value start) (count 0))
    (if never value (next (step value count) (+ count 1)))))

(def (recur n) (if (eqv? n never) 0 (+ 1 (recur (+ n 1)))))
(def (capture n) (if (eqv? n never) 0 (+ 1 (call/cc (lambda (k) (set! last k) (capture (+ n 1)))))))
(def last #f)

(display
 (case (string->symbol (getenv "WAY"))
   ((recursion) (recur 0))
   ((pairs) (forever (lambda (items n) (cons n items)) []))
   ((vectors) (forever (lambda (v n) (make-vector 5000 v)) #f))
   ((string) (forever (lambda (s n) (string-append s s)) "λ"))
   ((table) (forever (lambda (t n) (hash-put! t n n) t) (make-hash-table-eqv)))
   ((port) (forever (lambda (p n) (write-string "some text, again and again" p) p)
                    (open-output-string)))
   ((continuations) (list (capture 0) last))
   ((bignum) (forever (lambda (items n) (cons (arithmetic-shift n 100000) items)) []))))
