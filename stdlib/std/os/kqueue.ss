;; The kernel events of the BSDs. To wait until a queue has some, use `device-wait-input!` on it.
(require bsd)
(import (only-in :jird/gerbil %os-kqueue %os-make-kevents %os-kevent-ref %os-kevent-set! %os-kevent)
        ./constants ./device ./error)
(export kqueue kqueue-close make-kevents kevent-set! kevent kqueue-poll kqueue-kevent-add
        kqueue-kevent-del kqueue-kevent-disable kevent-udata set-kevent-udata!)

(export-constants
 EV_ADD EV_ENABLE EV_DISABLE EV_DELETE EV_ONESHOT EV_CLEAR EV_EOF EV_ERROR EV_DISPATCH EV_RECEIPT
 EVFILT_READ EVFILT_WRITE EVFILT_VNODE EVFILT_PROC EVFILT_SIGNAL EVFILT_TIMER EVFILT_AIO
 NOTE_WRITE NOTE_DELETE NOTE_EXTEND NOTE_ATTRIB NOTE_LINK NOTE_RENAME NOTE_REVOKE NOTE_LOWAT
 NOTE_EXIT NOTE_FORK NOTE_EXEC NOTE_TRACK NOTE_TRACKERR NOTE_CHILD)

(cond-expand
  (freebsd
   (export-constants
    EVFILT_PROCDESC EVFILT_USER NOTE_CLOSE NOTE_CLOSE_WRITE NOTE_OPEN NOTE_READ NOTE_SECONDS
    NOTE_MSECONDS NOTE_USECONDS NOTE_NSECONDS NOTE_FFNOP NOTE_FFAND NOTE_FFOR NOTE_FFCOPY
    NOTE_FFCTRLMASK NOTE_FFLAGSMASK NOTE_TRIGGER))
  (else))

(defstruct (KQueueDevice OSDevice) () final: #t)

(def (kqueue) => KQueueDevice
  (make-device KQueueDevice (check-os-error (%os-kqueue) (kqueue)) 'in 'kqueue))

(def (kqueue-close (queue : KQueueDevice)) => :void (device-close queue))

(def (make-kevents (size :~ fx>0?)) => :foreign (: (%os-make-kevents size) :foreign))

(defrule (define-fields (ref set field) ...)
  (begin
    (export ref ... set ...)
    (def (ref events (i : :fixnum)) => :fixnum (: (%os-kevent-ref events i field) :fixnum)) ...
    (def (set events (i : :fixnum) (value : :fixnum)) (%os-kevent-set! events i field value)) ...))

(define-fields (kevent-ident set-kevent-ident! 0) (kevent-filter set-kevent-filter! 1)
               (kevent-flags set-kevent-flags! 2) (kevent-fflags set-kevent-fflags! 3)
               (kevent-data set-kevent-data! 4))

(def user-pointer 5)

;; The event does not keep the object alive.
(def (kevent-udata events (i : :fixnum)) => (Maybe :foreign)
  (:? (%os-kevent-ref events i user-pointer) :foreign))
(def (set-kevent-udata! events (i : :fixnum) (pointer :? :foreign))
  (%os-kevent-set! events i user-pointer (if pointer (foreign-address pointer) 0)))

(def (kevent-set! events i ident: ident filter: filter flags: (flags 0)
                  filter-flags: (filter-flags 0) data: (data 0) user-data: (user-data #f))
  (set-kevent-ident! events i ident)
  (set-kevent-filter! events i filter)
  (set-kevent-flags! events i flags)
  (set-kevent-fflags! events i filter-flags)
  (set-kevent-data! events i data)
  (set-kevent-udata! events i user-data))

;; Applies changes, stores the events that there are now, and gives how many.
(def (kevent (queue : KQueueDevice) changes (change-count : :fixnum) events (event-count : :fixnum))
  => :fixnum
  (device-status 'kevent queue DIRECTION-IN
                 (cut %os-kevent <> changes change-count events event-count)))

(def (kqueue-poll queue events count) => :fixnum (kevent queue #f 0 events count))

;; `dev` is a device, or the number that the filter takes.
(def (change! queue dev filter flags filter-flags data)
  (let (changes (make-kevents 1))
    (unless (fixnum? dev) (device-port 'kevent dev))
    (kevent-set! changes 0 ident: (if (fixnum? dev) dev (OSDevice-fd dev)) filter: filter
                 flags: flags filter-flags: filter-flags data: data)
    (kevent queue changes 1 #f 0)
    (foreign-release! changes)))

(def (kqueue-kevent-add queue dev filter (flags 0) (filter-flags 0) (data 0))
  (change! queue dev filter (fxior EV_ADD flags) filter-flags data))
(def (kqueue-kevent-del queue dev filter) (change! queue dev filter EV_DELETE 0 0))
(def (kqueue-kevent-disable queue dev filter) (change! queue dev filter EV_DISABLE 0 0))
