;; Fields of a system class behind a nullable variable or slot.
(import "lib/probe")
(export main)

(defstruct Lease ((ends :? :time)))

(def (seconds (t :? :time)) t.point)
(def (postpone! (t :? :time) to) (set! t.point to) 'done)
(def (lease-end (l : Lease)) l.ends.point)
(def (lease-end! (l : Lease)) l.ends.?point)

(def (main . args)
  (def when-due (seconds->time 90.5))
  (show "read" (seconds when-due))
  (show "write" (begin (postpone! when-due 120.25) (time->seconds when-due)))
  (show "through a slot" (lease-end (Lease when-due)))
  (show-any "read on false" (seconds (opaque #f)))
  (show-any "write on false" (postpone! (opaque #f) 1.5))
  (show-any "empty slot" (lease-end (Lease #f)))
  (show "empty slot with .?" (lease-end! (Lease #f))))
