;; A result that one thread posts, once, and any number wait for.
(import :std/error ./waiting)
(export completion (rename: new-completion make-completion) completion? completion-ready?
        completion-wait! completion-post! completion-error! with-completion-error)

;; A result that is posted once.
;;
;; `state` is #f at first, then #t for a value and `error` for an exception.
(defstruct completion (mx cv state value exception) final: #t print: (state))

;; A completion that has no result yet.
(def (new-completion (name 'completion)) => completion
  (completion (make-mutex name) (make-condition-variable name) #f #f #f))

;; Whether it has its value or its exception.
(def (completion-ready? (c : completion)) => :boolean (and c.state #t))

;; Waits for its value and gives that, or raises its exception.
(def (completion-wait! (c : completion))
  (mutex-lock! c.mx)
  (await-condition c.mx c.cv c.state)
  (mutex-unlock! c.mx)
  (if (eq? c.state 'error) (raise c.exception) c.value))

;; Says whether it was the first.
(def (complete! (c : completion) state value exception)
  (with-lock c.mx
    (lambda ()
      (and (not c.state)
           (begin (set! c.value value)
                  (set! c.exception exception)
                  (set! c.state state)
                  (condition-variable-broadcast! c.cv)
                  #t)))))

;; Gives it its value, and wakes those who wait.
(def (completion-post! (c : completion) value) => :void
  (unless (complete! c #t value #f)
    (raise-context-error completion-post! "the completion has already been posted" c)))

;; Makes those who wait raise the exception.
(def (completion-error! (c : completion) exception) => :void
  (unless (complete! c 'error #f exception)
    (raise-context-error completion-error! "the completion has already been posted" c)))

;; What the body raises goes to those who wait too.
(defrule (with-completion-error c body ...)
  (with-failure-reported (cut complete! c 'error #f <>) body ...))
