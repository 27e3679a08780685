;; The utilities of Gerbil's runtime that are not in the prelude.
(export #t)

(def (pair-or-null? v) (or (pair? v) (null? v)))
(def (append1! (items : :list) item) (append! items (list item)))

(def (remove-nulls! (lists : :list))
  (let (head (cons #f lists))
    (let loop ((kept head))
      (cond ((not (pair? (cdr kept))) (cdr head))
            ((null? (cadr kept)) (set-cdr! kept (cddr kept)) (loop kept))
            (else (loop (cdr kept)))))))

;; Moves elements onto `tail` up to the first that satisfies `stop?`, and returns both lists.
(def (append-reverse-until (stop? : :procedure) (items : :list) tail)
  (if (or (null? items) (stop? (car items)))
      (values items tail)
      (append-reverse-until stop? (cdr items) (cons (car items) tail))))
