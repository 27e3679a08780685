;; The messages that all of Gerbil 0.18's actors understand, and actors that send them.
(import :std/actor/reactions ./message)
(export (struct-out !ok !error !shutdown !actor-dead !tick !ping) with-result defcall-actor
        with-authorization @ping @shutdown @unexpected actor-monitor ticker ticker-after after)

(defmessage !ok (value))
(defmessage !error (message))
(define-result-forms (with-result defcall-actor) !ok !error)

(defmessage !ping ())
(defmessage !shutdown ())
(defmessage !actor-dead (thread))
(defmessage !tick (id seqno))

;; Inside a reaction: evaluates the body only for a source that has the capability.
(defrule (with-authorization capability body)
  (if (actor-authorized? @source capability) body (-->? (!error "not authorized"))))

;; Clauses for `<-`, each after a comma.
(defrule (@ping) ((!ping) (--> (!ok 'OK))))
(defrule (@shutdown leave ...)
  ((!shutdown) (with-authorization 'shutdown (begin (-->? (!ok #!void)) leave ...))))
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

(def (ticker-after peer delay (period : :real := 1) (id 'tick))
  (thread-sleep! delay)
  (ticker peer period id))

;; Sends one tick.
(def (after delay peer (id 'tick))
  (thread-sleep! delay)
  (-> peer (!tick id 0)))
