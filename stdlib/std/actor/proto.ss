;; The messages that all of Gerbil 0.19's actors understand.
(import ./interaction ./message ./reactions)
(export (struct-out !Result !OK !Error !Ping !Shutdown) proto:/actor/control
        ActorError ActorError? actor-error? raise-actor-error with-result defcall-actor
        ping-actor shutdown-actor @ping @shutdown @unexpected)

;; What the replies `!OK` and `!Error` extend.
(defstruct !Result ())

;; A reply of success.
(defstruct (!OK !Result) (value))

;; A reply of failure.
(defstruct (!Error !Result) ((message : :string)))
(define-result-forms (with-result defcall-actor) !OK !Error)

(def proto:/actor/control "/actor/control/v0")

;; Asks an actor whether it is there.
(defstruct !Ping ())
;; Asks an actor to end.
(defstruct !Shutdown ())

;; Sends `!Ping`, and gives the value of the reply.
(defcall-actor (ping-actor (dest : Peer)) (->> dest (!Ping) proto:/actor/control)
  error: "no reply to ping")

;; Sends `!Shutdown`, and gives the value of the reply.
(defcall-actor (shutdown-actor (dest : Peer)) (->> dest (!Shutdown) proto:/actor/control)
  error: "no reply to shutdown")

;; A clause for `<-`, after a comma, that answers `!Ping`.
(defrule (@ping) ((!Ping) (--> (!OK 'OK))))

;; A clause for `<-`, after a comma, that answers `!Shutdown` and then evaluates the forms.
(defrule (@shutdown leave ...) ((!Shutdown) (--> (!OK 'shutdown)) leave ...))

;; A last clause for `<-`, after a comma, that logs any message and replies with an error.
(defrule (@unexpected log)
  (other (log "unexpected message" source: @source message: other protocol: @protocol)
         (-->? (!Error "unexpected message"))))
