(import :std/actor :std/error :std/test)
(export actor-test)

(defmessage !add (amount))

(defrule (@management leave) (,(@ping) ,(@shutdown leave)))

(def (counter total)
  (let/cc leave
    (while #t
      (<- ((!add (? number? amount)) (set! total (+ total amount)) (-->? (!ok total)))
          ,@(@management (leave total))
          ,(@unexpected void)))))

(defcall-actor (add! actor amount) (->> actor (!add amount)) error: "cannot add")

(def actor-test
  (test-suite "the actors of 0.18"
    (test-case "requests, notes and failures"
      (let (actor (spawn counter 10))
        (-> actor (!add 1))
        (check (add! actor 2) => 13)
        (check-exception (add! actor 'much) actor-error?)
        (check (->> actor (!ping)) => (!ok 'OK))
        (spawn actor-monitor actor (current-thread))
        (-> actor (!shutdown))
        (check (<- ((!actor-dead thread) (thread-join! thread))) => 13)
        (check (-> actor (!ping)) => #f)
        (check-exception (->> actor (!ping)) actor-error?)))

    (test-case "a reaction sees the envelope"
      (let (nonce (-> (current-thread) 'note replyto: 7))
        (check (<- ('note [@message @source @dest @nonce @replyto @expiry @reply-expected?]))
               => ['note (current-thread) (current-thread) nonce 7 #f #f])))

    (test-case "timeouts and expiry"
      (check-exception (->> (spawn thread-receive) 'hello timeout: 0.002) timeout-error?)
      (-> (current-thread) 'old expiry: (seconds->time 1))
      (check-exception (<- (message message) timeout: 0.001) timeout-error?)
      (check (<< (message message) (else 'empty)) => 'empty))

    (test-case "a handle leads to its proxy"
      (let (far (handle (current-thread) (reference 'server 'far)))
        (-> far 'hello)
        (check (<- ('hello (reference-actor (handle-ref @dest)))) => 'far)
        (check (map actor-authorized? [far (current-thread)]) => '(#f #t))
        (check (message? (handle-ref far)) => #t)))

    (test-case "ticks"
      (let (t (spawn ticker (current-thread) 0.001 'beat))
        (check (<- ((!tick 'beat 1) 'second)) => 'second)
        (thread-terminate! t)))))
