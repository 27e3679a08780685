;; Multiple values as data.
(export first-value second-value nth-value values->vector vector->values list->values
        values->cons cons->values)

;; The result at an index.
(def (nth-value n all) (list-ref (values->list all) n))

;; The first result of an expression. As a procedure, it gives its first argument.
(defrules first-value ()
  ((_ all) (nth-value 0 all))
  (name (identifier? #'name) (lambda (first . rest) first)))

;; The second result of an expression. As a procedure, it gives its second argument.
(defrules second-value ()
  ((_ all) (nth-value 1 all))
  (name (identifier? #'name) (lambda (first second . rest) second)))

;; The elements of a list, as several results.
(def (list->values (items : :list)) (apply values items))
;; The results of an expression, as a vector.
(def (values->vector all) (list->vector (values->list all)))
;; The elements of a vector, as several results.
(def (vector->values (items : :vector)) (list->values (vector->list items)))
;; The two results of an expression, as a pair.
(def (values->cons both) (call-with-values (lambda () both) cons))
;; The car and the cdr, as two results.
(def (cons->values (pair : :pair)) (values (car pair) (cdr pair)))
