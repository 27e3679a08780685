;; Predicates to follow `:~`.
prelude: :gerbil/core/base
(export #t)

(def ((maybe (test : :procedure)) value) (or (not value) (test value)))

(def ((in-range? (start : :real) (end : :real)) value)
  (and (%fixnum? value) (<= start value) (< value end)))

(def ((in-range-inclusive? (start : :real) (end : :real)) value)
  (and (%fixnum? value) (<= start value end)))

(def ((list-of? (test : :procedure)) value)
  (and (list? value)
       (let all ((rest value))
         (or (null? rest) (and (test (car rest)) (all (cdr rest)))))))
