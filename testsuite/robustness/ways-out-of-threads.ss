;;; The same as ways-out.ss, in a thread.
(import (rename-in ./ways-out (main go)))
(export main)

(def (main way)
  (case (string->symbol way)
    ((deadlock) (go "return") (thread-join! (spawn thread-receive)))
    ((sleep) (go "return") (display "ready\n" (current-error-port)) (thread-sleep! 1000))
    (else (thread-join! (spawn go way)))))
