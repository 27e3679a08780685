;; What both kinds of actors share: the search of the mailbox, and the shape of its clauses.
;; For the library's own use.
(import (only-in :gerbil/core/mailboxes %mailbox-extract) :std/error)
(export << react receive-first on-message ActorError ActorError? actor-error? raise-actor-error
        define-parts define-result-forms
        mailbox-empty mailbox-timeout mailbox-next mailbox-extract-and-next)

(deferror-class ActorError () actor-error?)

;; Raises an `ActorError`. `where` is not evaluated.
(defraise/context (raise-actor-error where message irritant ...)
  (ActorError message irritants: [irritant ...]))

;; What `mailbox-next` gives if there is no message.
(def mailbox-empty (vector 'empty))
;; What stands for a message once the timeout has passed.
(def mailbox-timeout (vector 'timeout))

;; The next message, which stays in the mailbox, or else `mailbox-empty`.
(def (mailbox-next) (thread-mailbox-next -inf.0 mailbox-empty))

;; Removes the message that was seen last, and goes on from there.
(def (mailbox-extract-and-next) (%mailbox-extract) (mailbox-next))

;; For a message, `choose` gives #f to leave it, #t to drop it, or a thunk that reacts to it.
;; `otherwise` is #f, or the thunk to call when no message fits.
(def (receive-first (choose : :procedure) timeout otherwise)
  (let (deadline (cond (otherwise -inf.0) (timeout (timeout->time timeout)) (else #f)))
    (let search ()
      (let (message (thread-mailbox-next deadline mailbox-timeout))
        (if (eq? message mailbox-timeout)
          (begin (thread-mailbox-rewind)
                 (if otherwise
                   (otherwise)
                   (raise-timeout receive "no message came in time" timeout)))
          (match (choose message)
            (#f (search))
            (#t (%mailbox-extract) (search))
            (reaction (thread-mailbox-extract-and-rewind) (reaction))))))))

;; A thunk of the body, if the message fits the pattern.
(defrules on-message (else)
  ((_ message (pattern body ...))
   (match message (pattern (lambda () #!void body ...)) (else #f))))

;; Expands the ,(macro) and ,@(macro) among the clauses, and takes out `timeout:` and `else`. The
;; rest goes to (chooser message clause ...).
(defsyntax (react stx)
  (def (expanded use)
    (syntax-case use ()
      ((macro . _) (identifier? #'macro) (core-expand1 use))
      (_ (raise-syntax-error #f "expected the use of a macro" stx use))))
  (syntax-case stx ()
    ((_ chooser . all)
     (let parse ((rest #'all) (clauses []) (timeout #f))
       (def (finish otherwise)
         (with-syntax (((clause ...) (reverse clauses)) (timeout timeout) (otherwise otherwise))
           #'(receive-first (lambda (message) (chooser message clause ...)) timeout otherwise)))
       (syntax-case rest (else unquote unquote-splicing)
         (() (finish #f))
         (((else body ...)) (not timeout) (finish #'(lambda () #!void body ...)))
         (((else . _) . _)
          (raise-syntax-error #f "`else` must be last, and cannot have a timeout" stx
                              (stx-car rest)))
         ((timeout: limit . more) (not timeout) (parse #'more clauses #'limit))
         (((unquote use) . more) (parse (cons (expanded #'use) #'more) clauses timeout))
         (((unquote-splicing use) . more)
          (parse (append (syntax->list (expanded #'use)) #'more) clauses timeout))
         ((clause . more) (parse #'more (cons #'clause clauses) timeout)))))))

(defrule (choose-any message clause ...) (or (on-message message clause) ...))

;; Reacts to the first message that fits a clause, whether or not it has an envelope.
(defrule (<< . clauses) (react choose-any . clauses))

;; Defines names that stand for parts of the envelope that is being reacted to.
(defrule (define-parts envelope (name accessor) ...)
  (begin (defsyntax name (identifier-rules () (id (identifier? #'id) (accessor envelope)))) ...))

;; Defines the forms that unwrap a reply, given the structs for success and for failure.
(defrule (define-result-forms (with-result defcall-actor) Success Failure)
  (begin
    ;; The value of a reply of success. For a failure, it calls `fail!` on the message.
    (defrules with-result ()
      ((_ reply) (with-result reply error))
      ((_ reply fail!) (match reply ((Success value) value) ((Failure message) (fail! message)))))
    ;; Defines a procedure that makes a request, and gives its value or raises its failure.
    (defrules defcall-actor ()
      ((_ head call) (defcall-actor head call error: "actor error"))
      ((_ (name . parameters) call error: complaint . irritants)
       (def (name . parameters)
         (with-result call (lambda (message) (fail-call name complaint message . irritants))))))))

(defrule (fail-call name complaint message irritant ...)
  (raise-actor-error name complaint irritant ... message))
