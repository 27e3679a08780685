;; The messages of Gerbil 0.19's actors, and those who exchange them.
(export #t)

;; Whoever can send or get a message.
(defstruct Peer ())

;; An actor that is a thread of this process.
(defstruct (LocalActor Peer) ((thread : :thread)) final: #t)
;; An actor that its host knows by name. An empty `host` is the local one.
(defstruct (Handle Peer) ((host : :string) (actor : :string)) final: #t)
;; Those who hear a broadcast.
(defstruct (ActorGroup Peer) ((name : :string)) final: #t)

;; Asks for a reply, whose `continue` is to be this number.
(defclass ReplyOption ((seqno : :integer) (auth : :t := #f)) final: #t)

;; For hosts to use.
(defclass AuthOption ((auth : :t := #f) (nonce :? :u8vector := #f) (signature :? :u8vector := #f))
  final: #t)

;; `expire` is in seconds since 1970.
(defclass Options ((expire :? :integer := #f) (continue :? ReplyOption := #f)
                   (auth :? AuthOption := #f))
  final: #t)

;; A message with its sender, its receiver and its protocol.
(defclass Envelope ((source : Peer) (dest : Peer) message (protocol : :string)
                    (continue :? :integer := #f) (options :? Options := #f))
  final: #t)

;; Whether it has an expiry that has passed. `now` is in seconds since 1970.
(def (envelope-expired? (envelope : Envelope) (now :? :real := #f)) => :boolean
  (let (limit (and envelope.options (Options-expire envelope.options)))
    (if limit (>= (or now (current-second)) limit) #f)))
