;; The messages that all of Gerbil 0.18's actors understand, and actors that send them.
(import :std/actor/reactions ./message)
(export (struct-out !ok !error !shutdown !actor-dead !tick !ping) with-result defcall-actor
        with-authorization @ping @shutdown @unexpected actor-monitor ticker ticker-after after)

;; A reply of success.
(defmessage !ok (value))

;; A reply of failure.
(defmessage !error (message))
(define-result-forms (with-result defcall-actor) !ok !error)

(defmessage !ping ())
(defmessage !shutdown ())

;; What `actor-monitor` sends.
(defmessage !actor-dead (thread))

;; What `ticker` and `after` send.
(defmessage !tick (id seqno))

;; Inside a reaction: evaluates the body only for a source that has the capability.
(defrule (with-authorization capability body)
  (if (actor-authorized? @source capability) body (-->? (!error "not authorized"))))

;; A clause for `<-`, after a comma, that answers `!ping`.
(defrule (@ping) ((!ping) (--> (!ok 'OK))))

;; A clause for `<-`, after a comma, that answers `!shutdown` and then evaluates the forms.
(defrule (@shutdown leave ...)
  ((!shutdown) (with-authorization 'shutdown (begin (-->? (!ok #!void)) leave ...))))

;; A last clause for `<-`, after a comma, that logs any message and replies with an error.
(defrule (@unexpected logf)
  (other (logf "unexpected message from ~a: ~a" @source other)
         (-->? (!error "unexpected message"))))

;; Waits for a thread to end, and tells the peer.
(def (actor-monitor (actor : :thread) peer (send : :procedure := ->))
  (ignore-errors (thread-join! actor))
  (send peer (!actor-dead actor)))

;; Sends ticks until the peer has ended.
(def (ticker peer (period : :real := 1) (id 'tick))
  (let next ((seqno 0))
    (thread-sleep! period)
    (when (-> peer (!tick id seqno)) (next (+ seqno 1)))))

;; As `ticker`, after a delay.
(def (ticker-after peer delay (period : :real := 1) (id 'tick))
  (thread-sleep! delay)
  (ticker peer period id))

;; Sends one tick.
(def (after delay peer (id 'tick))
  (thread-sleep! delay)
  (-> peer (!tick id 0)))
