;; Sending and receiving, as in Gerbil 0.19: each message belongs to a protocol.
(import :std/error :std/stxparam ./host ./message ./reactions ./state)
(export default-reply-timeout send-message! send-reply! -> ->> ->>> --> -->? -->> ---> <- <<
        @envelope @source @message @protocol @continue
        @@envelope mailbox-empty mailbox-timeout mailbox-next mailbox-extract-and-next)

;; The seconds that a request waits by default.
(def default-reply-timeout 5)

;; Delivers an envelope to its `dest`, unless it has expired.
(def (send-message! (envelope : Envelope)) => :void
  (match envelope.dest
    ((? (lambda (_) (envelope-expired? envelope))) #!void)
    ((LocalActor thread) (thread-send thread envelope))
    ((? Handle?) (ActorHost-send! (actor-local-host) envelope))
    ((? ActorGroup?) (ActorHost-broadcast! (actor-local-host) envelope))
    (other (raise-bad-argument send-message! "a known kind of peer" other)))
  #!void)

(def (wanted-reply (envelope : Envelope))
  (and envelope.options (Options-continue envelope.options)))
(def (expiry-of (envelope : Envelope)) (and envelope.options (Options-expire envelope.options)))

;; Replies to the envelope of a request.
(def (send-reply! message (request : Envelope) continue: (continue :? ReplyOption := #f)) => :void
  (check-argument (wanted-reply request) "a message that asks for a reply" request)
  (if (Handle? request.source)
    (ActorHost-send-reply! (actor-local-host) message request continue)
    (send-message! (Envelope source: (actor-local-peer) dest: request.source message: message
                             protocol: request.protocol
                             continue: (ReplyOption-seqno (wanted-reply request))
                             options: (Options expire: (expiry-of request) continue: continue)))))

;; Sends a message.
(def (-> (dest : Peer) message (protocol : :string)) => :void
  (send-message! (Envelope source: (actor-local-peer) dest: dest message: message
                           protocol: protocol)))

;; Inside a reaction: the envelope that is being reacted to.
(defsyntax-parameter* @envelope @@envelope "this is not inside a reaction")

;; Inside a reaction: that part of the envelope.
(define-parts @envelope
              (@source Envelope-source) (@message Envelope-message) (@protocol Envelope-protocol)
              (@continue Envelope-continue))

(defrule (with-envelope envelope body)
  (syntax-parameterize ((@@envelope (quote-syntax envelope))) body))

(def (belongs-to? (envelope : Envelope) protocol continue)
  (and (equal? envelope.protocol protocol) (eqv? envelope.continue continue)))

(defrules choose-among ()
  ((_ envelope protocol continue) #f)
  ((choose envelope _ continue protocol: protocol . rest)
   (choose envelope protocol continue . rest))
  ((choose envelope protocol _ continue: continue . rest)
   (choose envelope protocol continue . rest))
  ((_ envelope #f continue clause . rest) (syntax-error "a `protocol:` must come before" clause))
  ((choose envelope protocol continue clause . rest)
   (or (and (belongs-to? envelope protocol continue)
            (on-message (Envelope-message envelope) clause))
       (choose envelope protocol continue . rest))))

(defrule (choose-envelope envelope . clauses)
  (and (Envelope? envelope)
       (or (envelope-expired? envelope)
           (with-envelope envelope (choose-among envelope #f #f . clauses)))))

;; Reacts to the first message that fits a clause. `protocol:` and `continue:` hold for the clauses
;; after them.
(defrule (<- . clauses) (react choose-envelope . clauses))

;; Sends a request, and waits. Gives the envelope of the reply. `expire:` is in seconds since 1970,
;; and overrides the timeout.
(def (->>> (dest : Peer) message (protocol : :string)
           timeout: (timeout : :real := default-reply-timeout) expire: (expire :? :integer := #f))
  => Envelope
  (let ((seqno (actor-next-seqno!)) (deadline (or expire (+ (current-second) timeout))))
    (send-message! (Envelope source: (actor-local-peer) dest: dest message: message
                             protocol: protocol
                             options: (Options expire: (and (finite? deadline)
                                                            (exact (ceiling deadline)))
                                               continue: (ReplyOption seqno: seqno))))
    (: (<- protocol: protocol continue: seqno timeout: (seconds->time deadline) (_ @envelope))
       Envelope)))

;; Sends a request, and waits for the reply, which it gives.
(def (->> (dest : Peer) message (protocol : :string)
          timeout: (timeout : :real := default-reply-timeout) expire: (expire :? :integer := #f))
  (Envelope-message (->>> dest message protocol timeout: timeout expire: expire)))

;; Inside a reaction: replies.
(defrule (--> reply) (send-reply! reply @envelope))

;; Inside a reaction: replies, if a reply is wanted.
(defrule (-->? reply) (when (wanted-reply @envelope) (--> reply)))

;; Inside a reaction: replies, and reacts to the answer.
(defrule (-->> reply . clauses)
  (let ((request @envelope) (seqno (actor-next-seqno!)))
    (send-reply! reply request continue: (ReplyOption seqno: seqno))
    (<- protocol: (Envelope-protocol request) continue: seqno
        timeout: (let (expiry (expiry-of request)) (and expiry (seconds->time expiry)))
        . clauses)))

;; Sends a message, and reacts to the reply.
(defrule (---> dest message protocol . clauses)
  (let (envelope (->>> dest message protocol))
    (with-envelope envelope (match (Envelope-message envelope) . clauses))))
