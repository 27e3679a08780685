;; Assertions that say what failed.
(import :std/error)
(export assert! assertion-failed?)

(deferror-class AssertionFailed () assertion-failed?)

;; `shown` pairs expressions with their values. A literal, which is its own value, is left out.
(def (assertion-failure place message condition shown)
  (def (describe port)
    (for-each (cut display <> port) ["Assertion failed " (or message place) ": "])
    (write condition port)
    (for-each (match <>
                ([expression . value]
                 (when (or (pair? expression) (symbol? expression))
                   (for-each (cut display <> port)
                             ["\n  " (object->string expression) " => " (object->string value)]))))
              shown))
  (AssertionFailed (call-with-output-string describe) irritants: []))

(defrule (assert-with test condition (shown ...) message extra ...)
  (unless test
    (raise/context (assertion-failure (exception-context condition) message 'condition
                                      [shown ... (cons 'extra extra) ...])
                   where: condition)))

;; The operands of a comparison are shown with their values.
(defrules dispatch ()
  ((_ condition (compare a b) rest ...)
   (and (identifier? #'compare)
        (or (free-identifier=? #'compare #'=) (free-identifier=? #'compare #'equal?)
            (free-identifier=? #'compare #'eq?) (free-identifier=? #'compare #'eqv?)
            (free-identifier=? #'compare #'<) (free-identifier=? #'compare #'<=)
            (free-identifier=? #'compare #'>) (free-identifier=? #'compare #'>=)
            (free-identifier=? #'compare #'member) (free-identifier=? #'compare #'string=?)))
   (let ((left a) (right b))
     (assert-with (compare left right) condition ((cons 'a left) (cons 'b right)) rest ...)))
  ((_ condition test rest ...) (assert-with test condition () rest ...)))

;; Raises an `AssertionFailed` unless the condition holds. Only then is the rest evaluated.
(defrules assert! ()
  ((_ condition) (dispatch condition condition #f))
  ((_ condition message extra ...) (dispatch condition condition message extra ...)))
