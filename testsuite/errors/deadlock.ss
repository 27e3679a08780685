;; RUN: jird run %s
;; RUN: jird run --interpret %s
;; STATUS: 70
(export main)
(def (main)
  (thread-join! (spawn thread-receive)))
;; CHECK: deadlock.ss:6:3: error: thread-join!: deadlock: every thread is waiting for another
