;; What carries messages to actors that are not known as threads. A program brings its own.
(import ./message)
(export (interface-out ActorHost) current-actor-host)

(interface ActorHost
  (name)
  ;; Gives the current thread a name.
  (register! (name : :string)) => Handle
  (lookup (name : :string)) => (Maybe Handle)
  (send! (envelope : Envelope)) => :void
  (send-reply! (message : :t) (in-reply : Envelope) (continue :? ReplyOption)) => :void
  (broadcast! (envelope : Envelope)) => :void)

;; The host that threads use from now on, or #f.
(def current-actor-host (make-parameter #f))
