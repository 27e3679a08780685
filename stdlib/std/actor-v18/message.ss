;; Sending and receiving, as in Gerbil 0.18. An actor is a thread, or a handle.
(import :std/error :std/stxparam :std/actor/reactions)
(export ActorError ActorError? actor-error? raise-actor-error (struct-out envelope handle reference)
        reference->handle defmessage message? actor-authorized? send-message -> ->> --> -->? <- <<
        @envelope @message @dest @source @nonce @replyto @expiry @reply-expected?
        current-thread-nonce! default-reply-timeout set-default-reply-timeout!)

;; The struct that messages extend.
(defstruct message ())

;; Defines a final, transparent struct that extends `message`.
(defrule (defmessage name (field ...) option ...)
  (defstruct (name message) (field ...) final: #t transparent: #t option ...))

;; A message with its sender, its number, and what it replies to.
(defstruct envelope (message dest source nonce replyto expiry reply-expected?)
  final: #t transparent: #t)

;; Names an actor of a server.
(defmessage reference (server actor))

;; Stands for an actor behind a thread, which gets its messages.
(defstruct handle ((proxy : :thread) ref capabilities)
  final: #t transparent: #t constructor: :init!)

(defmethod {:init! handle}
  (lambda (self proxy ref (capabilities #f))
    (set! self.proxy proxy)
    (set! self.ref ref)
    (set! self.capabilities capabilities)))

;; A handle whose messages go to the proxy.
(def (reference->handle (ref : reference) (proxy : :thread)) => handle (handle proxy ref))

;; A thread may do anything, and a handle what it has the capability for.
(def (actor-authorized? actor (capability 'admin)) => :boolean
  (match actor
    ((? thread?) #t)
    ((handle _ _ (? list? granted)) (and (or (memq capability granted) (memq 'admin granted)) #t))
    (else #f)))

(def reply-timeout 5)

;; The seconds that `->>` waits by default.
(def (default-reply-timeout) reply-timeout)

;; Sets the seconds that `->>` waits by default.
(def (set-default-reply-timeout! (seconds :~ (? (and real? positive?))))
  (set! reply-timeout seconds))

;; Gives the thread's count of messages, and adds one to it.
(def (current-thread-nonce!)
  (let (nonce (thread-local-ref 'nonce 0))
    (thread-local-set! 'nonce (+ nonce 1))
    nonce))

;; Sends a message as it is, with no envelope. Gives #f if the actor has ended.
(def (send-message (actor :~ (? (or thread? handle?))) message) => :boolean
  (let (receiver (if (handle? actor) (handle-proxy actor) actor))
    (if (thread-dead? receiver) #f (begin (thread-send receiver message) #t))))

;; Sends a message. Gives the nonce of the message, or #f if the actor has ended.
(def (-> dest message replyto: (replyto #f) expiry: (expiry :? :time := #f)
         reply-expected: (reply-expected? #f))
  (let (nonce (current-thread-nonce!))
    (and (send-message dest
                       (envelope message dest (current-thread) nonce replyto expiry
                                 reply-expected?))
         nonce)))

(def (is-expired? (mail : envelope))
  (and mail.expiry (> (current-second) (time->seconds mail.expiry))))

;; Sends a message, and waits for the reply, which it gives.
(def (->> dest message replyto: (replyto #f) timeout: (timeout reply-timeout))
  (let* ((expiry (timeout->time timeout))
         (nonce (-> dest message replyto: replyto expiry: expiry reply-expected: #t)))
    (unless nonce (raise-actor-error ->> "the actor has ended" dest))
    (receive-first (lambda (mail)
                     (and (envelope? mail)
                          (if (eqv? (envelope-replyto mail) nonce)
                            (cut envelope-message mail)
                            (is-expired? mail))))
                   expiry #f)))

;; Inside a reaction: the envelope that is being reacted to.
(defsyntax-parameter* @envelope @@envelope "this is not inside a reaction")

;; Inside a reaction: that part of the envelope.
(define-parts @envelope
              (@message envelope-message) (@dest envelope-dest) (@source envelope-source)
              (@nonce envelope-nonce) (@replyto envelope-replyto) (@expiry envelope-expiry)
              (@reply-expected? envelope-reply-expected?))

(defrule (choose-envelope mail clause ...)
  (and (envelope? mail)
       (or (is-expired? mail)
           (syntax-parameterize ((@@envelope (quote-syntax mail)))
             (or (on-message (envelope-message mail) clause) ...)))))

;; (<- (pattern body ...) ... [timeout: seconds | (else body ...)])
;; Waits for a message. Reacts to the first message in an envelope that fits a clause.
(defrule (<- . clauses) (react choose-envelope . clauses))

;; Inside a reaction: replies.
(defrule (--> reply) (-> @source reply replyto: @nonce expiry: @expiry))

;; Inside a reaction: replies, if a reply is expected.
(defrule (-->? reply) (when @reply-expected? (--> reply)))
