;; Macros for sequences, loops and escapes.
prelude: :gerbil/core/base
(import (rename-in :jird/syntax (parameterize %parameterize-all)))
(export begin0 begin-annotation do do-while while until let/cc let/esc (rename: call/cc call/esc)
        parameterize ignore-errors)

;; Evaluates all in order, and gives the first value.
(defrule (begin0 value form ...)
  (let (result value) form ... result))

;; The form. The annotation is ignored.
(defrule (begin-annotation annotation form) form)

;; The next value of a loop's variable, which may be written with a contract.
(defrules %next ()
  ((_ (name . contract)) name)
  ((_ name) name)
  ((_ name step ...) (begin step ...)))

;; Runs the body and steps the variables until the test holds, and then gives the results.
(defrule (do ((name initial step ...) ...) (test result ...) body ...)
  (let again ((name initial) ...)
    (if test
      (begin #!void result ...)
      (let () body ... (again (%next name step ...) ...)))))

;; Runs the body, and again with the variables stepped for as long as the test holds.
(defrule (do-while ((name initial step ...) ...) (test result ...) body ...)
  (let again ((name initial) ...)
    body ...
    (if test
      (again (%next name step ...) ...)
      (begin #!void result ...))))

;; Runs the body for as long as the test holds.
(defrule (while test body ...)
  (let again () (when test body ... (again))))

;; Runs the body until the test holds.
(defrule (until test body ...)
  (let again () (unless test body ... (again))))

;; Runs the body with the name bound to its continuation.
(defrule (let/cc name body ...)
  (call-with-current-continuation (lambda (name) body ...)))

(defalias let/esc let/cc)

;; (parameterize ((parameter value) ...) body ...)
;; Runs the body with other values in the parameters. Unlike in R7RS, each binding holds for the
;; values after it.
(defrules parameterize ()
  ((_ () body more ...) (let () body more ...))
  ((_ ((parameter value) binding ...) body more ...)
   (%parameterize-all ((parameter value)) (parameterize (binding ...) body more ...))))

;; Gives #f if the body raises.
(defrule (ignore-errors body ...)
  (try body ... (catch _ #f)))
