;; Linux's epoll. To wait until it has events, use `device-wait-input!` on it.
(require linux)
(import (only-in :jird/gerbil %os-constant %os-epoll %os-epoll-control %os-epoll-events)
        ./constants ./device ./error)
(export epoll-create epoll-ctl-add epoll-ctl-mod epoll-ctl-del epoll-wait make-epoll-events
        epoll-event-fd epoll-event-events)
(export-constants EPOLLIN EPOLLOUT EPOLLERR EPOLLHUP EPOLLET EPOLLONESHOT)

(def (epoll-create) => OSDevice
  (make-device OSDevice (check-os-error (%os-epoll) (epoll-create)) 'in 'epoll))

;; `dev` is a device or a number.
(def (control epoll operation dev events)
  (let (target (if (fixnum? dev) dev (device-port 'epoll-ctl dev)))
    (device-try 'epoll-ctl epoll DIRECTION-IN
                (cut %os-epoll-control <> (%os-constant operation) target events))))

(def (epoll-ctl-add epoll dev (events : :fixnum)) (control epoll 'EPOLL_CTL_ADD dev events))
(def (epoll-ctl-mod epoll dev (events : :fixnum)) (control epoll 'EPOLL_CTL_MOD dev events))
(def (epoll-ctl-del epoll dev) (control epoll 'EPOLL_CTL_DEL dev 0))

;; Room for so many events, for `epoll-wait`.
(def (make-epoll-events (size : :fixnum)) (make-vector size '(0 . 0)))
(def (epoll-event-fd events (i : :fixnum)) => :fixnum (car (vector-ref events i)))
(def (epoll-event-events events (i : :fixnum)) => :fixnum (cdr (vector-ref events i)))

;; Stores the events that there are now, and gives how many.
(def (epoll-wait epoll (events : :vector) (most :~ (in-range-inclusive? 1 (vector-length events))))
  => :fixnum
  (let (ready (list->vector (device-try 'epoll-wait epoll DIRECTION-IN
                                        (cut %os-epoll-events <> most))))
    (vector-copy! events 0 ready)
    (vector-length ready)))
