;; The ids of this process and of its parent.
(import (only-in :jird/gerbil %process-id %os-parent-id))
(export getpid getppid)

;; The id of this process.
(def (getpid) => :fixnum (%process-id))
;; The id of its parent.
(def (getppid) => :fixnum (%os-parent-id))
