;; The ids of this process and of its parent.
(import (only-in :jird/gerbil %process-id %os-parent-id))
(export getpid getppid)

(def (getpid) => :fixnum (%process-id))
(def (getppid) => :fixnum (%os-parent-id))
