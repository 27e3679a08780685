;; Linux's epoll. To wait until it has events, use `device-wait-input!` on it.
(require linux)
(import (only-in :jird/gerbil %os-constant %os-epoll %os-epoll-control %os-epoll-events)
        ./constants ./device ./error)
(export epoll-create epoll-ctl-add epoll-ctl-mod epoll-ctl-del epoll-wait make-epoll-events
        epoll-event-fd epoll-event-events)
(export-constants EPOLLIN EPOLLOUT EPOLLERR EPOLLHUP EPOLLET EPOLLONESHOT)

;; A new epoll instance, as a device.
(def (epoll-create) => OSDevice
  (make-device OSDevice (check-os-error (%os-epoll) (epoll-create)) 'in 'epoll))

;; `dev` is a device or a number.
(def (control epoll operation dev events)
  (let (target (if (fixnum? dev) dev (device-port 'epoll-ctl dev)))
    (device-try 'epoll-ctl epoll DIRECTION-IN
                (cut %os-epoll-control <> (%os-constant operation) target events))))

;; Starts to watch a device or a descriptor for these events.
(def (epoll-ctl-add (epoll : OSDevice) dev (events : :fixnum))
  (control epoll 'EPOLL_CTL_ADD dev events))

;; Changes the events for which a device or a descriptor is watched.
(def (epoll-ctl-mod (epoll : OSDevice) dev (events : :fixnum))
  (control epoll 'EPOLL_CTL_MOD dev events))

;; Stops watching a device or a descriptor.
(def (epoll-ctl-del (epoll : OSDevice) dev) (control epoll 'EPOLL_CTL_DEL dev 0))

;; Room for so many events, for `epoll-wait`.
(def (make-epoll-events (size : :fixnum)) (make-vector size '(0 . 0)))
;; The descriptor of an event that `epoll-wait` has stored.
(def (epoll-event-fd (events : :vector) (i : :fixnum)) => :fixnum (car (vector-ref events i)))
;; The bits of an event that `epoll-wait` has stored.
(def (epoll-event-events (events : :vector) (i : :fixnum)) => :fixnum (cdr (vector-ref events i)))

;; Stores the events that there are now, and gives how many.
(def (epoll-wait (epoll : OSDevice) (events : :vector)
                 (most :~ (in-range-inclusive? 1 (vector-length events))))
  => :fixnum
  (let (ready (list->vector (device-try 'epoll-wait epoll DIRECTION-IN
                                        (cut %os-epoll-events <> most))))
    (vector-copy! events 0 ready)
    (vector-length ready)))
