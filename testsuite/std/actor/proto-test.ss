(import :std/actor/api :std/test)
(export proto-test)

(def (serve log)
  (let loop ()
    (<- protocol: proto:/actor/control
        ,(@shutdown 'stopped)
        ,(@ping)
        ('again (loop))
        ,(@unexpected log))))

(defcall-actor (ask actor question) (->> actor question proto:/actor/control)
  error: "the question failed" question)

(def proto-test
  (test-suite "the standard messages"
    (test-case "ping and shutdown"
      (check (ping-actor (LocalActor (spawn serve void))) => 'OK)
      (let (t (spawn serve void))
        (-> (LocalActor t) 'again proto:/actor/control)
        (check (shutdown-actor (LocalActor t)) => 'shutdown)
        (check (thread-join! t) => 'stopped)))

    (test-case "anything else is logged, and is an error"
      (let* ((logged #f)
             (actor (LocalActor (spawn serve (lambda (text . details) (set! logged details)))))
             (failure (with-catch identity (cut ask actor 'why))))
        (check failure ? actor-error?)
        (check (error-irritants failure) => '(ask why "unexpected message"))
        (check (pgetq message: logged) => 'why)))

    (test-case "results are unwrapped"
      (check (with-result (!OK 1)) => 1)
      (check (with-result (!Error "no") string-length) => 2)
      (check-exception (with-result (!Error "no")) error?)
      (check-exception (!Error 'no) contract-violation-error?))))
