;; What each thread keeps as an actor.
(import :std/error ./host ./message)
(export (struct-out ActorState) actor-local-state actor-local-host actor-local-host?
        actor-local-peer actor-next-seqno!)

(defstruct ActorState ((host :? ActorHost) (peer : LocalActor) (seqno : :integer)) final: #t)

;; The state of the current thread, which is made when it is first needed.
(def (actor-local-state) => ActorState
  (unless (thread-local-get ActorState::t)
    (thread-local-set! ActorState::t (ActorState #f (LocalActor (current-thread)) 0)))
  (: (thread-local-get ActorState::t) ActorState))

;; The host that the thread has used before, or else the current one.
(def (actor-local-host?) => (Maybe ActorHost)
  (let (host (or (ActorState-host (actor-local-state)) (current-actor-host)))
    (and host (ActorHost host))))

;; As `actor-local-host?`, but there must be one, and from now on it stays the thread's.
(def (actor-local-host) => ActorHost
  (let (host (actor-local-host?))
    (unless host (raise-contract-violation actor-local-host "there is an actor host"))
    (set! (ActorState-host (actor-local-state)) host)
    (: host ActorHost)))

;; The current thread, as a peer.
(def (actor-local-peer) => LocalActor (: (ActorState-peer (actor-local-state)) LocalActor))

;; The thread's next number for a request.
(def (actor-next-seqno!) => :integer
  (using (state (actor-local-state) : ActorState)
    (begin0 state.seqno (set! state.seqno (+ state.seqno 1)))))
