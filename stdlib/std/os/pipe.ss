;; Pipes, as devices.
(import (only-in :jird/gerbil %os-pipe) ./device ./error ./fcntl ./file)
(export pipe)

;; Gives the reading and the writing end. Those that `direction` names are devices, and the others
;; are the numbers of descriptors that block.
(def (pipe (direction :~ (cut memq <> '(in out inout none)) := 'inout) (close-on-exec? #t))
  (def (finish fd side)
    (unless close-on-exec? (fd-setfd! fd 0))
    (cond ((memq direction [side 'inout])
           (fd-set-nonblock fd)
           (make-device FileDevice fd side 'pipe "pipe"))
          (else fd)))
  (match (%os-pipe)
    ([reading . writing] (values (finish reading 'in) (finish writing 'out)))
    (status (fail-with-errno 'pipe status []))))
