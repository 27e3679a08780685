(import :std/actor/api :std/error :std/test)
(export interaction-test)

(def chat "/chat/v0")

;; A host that knows the threads that have registered with it, and notes what it is to carry.
(defstruct Post (names carried))
(implement ActorHost Post
  (name (lambda (self) "post"))
  (register! (lambda (self name) (hash-put! self.names name #t) (Handle "post" name)))
  (lookup (lambda (self name) (and (hash-key? self.names name) (Handle "post" name))))
  (send! (lambda (self envelope) (set! self.carried ['send (Envelope-message envelope)])))
  (send-reply! (lambda (self message request continue) (set! self.carried ['reply message])))
  (broadcast! (lambda (self envelope) (set! self.carried ['all (Envelope-message envelope)]))))

(def (self) (actor-local-peer))
(def (in-new-thread thunk) (thread-join! (spawn thunk)))

(def interaction-test
  (test-suite "actors that interact"
    (test-case "a request gets its reply"
      (let (adder (LocalActor (spawn (lambda () (<- protocol: chat ([a b] (--> (+ a b))))))))
        (check (->> adder [1 2] chat) => 3)
        (check-exception (->> adder [1 2] chat timeout: 0.002) Timeout?)))

    (test-case "a reaction takes the first message that fits, in its protocol"
      (-> (self) 1 "/other")
      (-> (self) 'word chat)
      (-> (self) 2 chat)
      (check (<- protocol: chat ((? number? n) [n @message @protocol @source @continue]))
             => [2 2 chat (self) #f])
      (check (<- protocol: chat ((? number?) 'chat) protocol: "/other" (n n)) => 1)
      (check (<- protocol: chat ((? number?) 'number) (else 'none)) => 'none)
      (check-exception (<- protocol: chat timeout: 0.001 (5 'five)) Timeout?)
      (check (<< ((Envelope message: message) message)) => 'word))

    (test-case "only a request can be replied to"
      (-> (self) 'note chat)
      (<- protocol: chat
          (_ (-->? 'ignored)
             (check-exception (--> 'unwanted) contract-violation-error?)))
      (check (<< (message message) (else 'empty)) => 'empty))

    (test-case "a conversation goes on"
      (let (t (spawn (lambda () (<- protocol: chat ('knock (-->> 'who? (name [name 'welcome])))))))
        (---> (LocalActor t) 'knock chat ('who? (--> 'me)))
        (check (thread-join! t) => '(me welcome))))

    (test-case "an expired message is dropped"
      (thread-send (current-thread) 'kept)
      (thread-send (current-thread) (Envelope source: (self) dest: (self) message: 'old
                                              protocol: chat options: (Options expire: 1)))
      (-> (self) 'new chat)
      (check (<- protocol: chat (message message)) => 'new)
      (check (thread-receive) => 'kept)
      (check (mailbox-next) => mailbox-empty))

    (test-case "a host finds an actor, or gives #f"
      (let (host (ActorHost (Post (make-hash-table) #f)))
        (ActorHost-register! host "here")
        (check (Handle-actor (ActorHost-lookup host "here")) => "here")
        (check (ActorHost-lookup host "absent") => #f)))

    (test-case "the local host is a view of a raw one, or #f"
      (check (in-new-thread actor-local-host?) => #f)
      (check-exception (-> (Handle "" "far") 1 chat) contract-violation-error?)
      (let (post (Post (make-hash-table) #f))
        (parameterize ((current-actor-host post))
          (check (in-new-thread actor-local-host?) ? ActorHost?)
          (in-new-thread (cut -> (Handle "" "far") 1 chat))
          (check (Post-carried post) => '(send 1))
          (in-new-thread (cut -> (ActorGroup "all") 2 chat))
          (check (Post-carried post) => '(all 2)))
        (parameterize ((current-actor-host (ActorHost post)))
          (check (ActorHost-name (in-new-thread actor-local-host)) => "post"))))))
