;; Events on files, from Linux.
(require linux)
(import (only-in :jird/gerbil %os-inotify %os-watch %os-unwatch %os-file-events)
        ./constants ./device ./error)
(export (struct-out InotifyDevice InotifyEvent) inotify-init inotify-close inotify-add-watch
        inotify-rm-watch inotify (rename: InotifyDevice? inotify?)
        (rename: InotifyEvent inotify-event) (rename: make-InotifyEvent make-inotify-event)
        (rename: InotifyEvent? inotify-event?) (rename: InotifyEvent-wd inotify-event-wd)
        (rename: InotifyEvent-mask inotify-event-mask)
        (rename: InotifyEvent-name inotify-event-name)
        (rename: InotifyEvent-cookie inotify-event-cookie))

(export-constants
 IN_ACCESS IN_ATTRIB IN_CLOSE_WRITE IN_CLOSE_NOWRITE IN_CREATE IN_DELETE IN_DELETE_SELF IN_MODIFY
 IN_MOVE_SELF IN_MOVED_FROM IN_MOVED_TO IN_OPEN IN_ALL_EVENTS IN_MOVE IN_CLOSE IN_DONT_FOLLOW
 IN_EXCL_UNLINK IN_MASK_ADD IN_ONESHOT IN_ONLYDIR IN_IGNORED IN_ISDIR IN_Q_OVERFLOW IN_UNMOUNT)

(defstruct (InotifyDevice OSDevice) () final: #t)

;; `name` is that of a file in a watched directory, or #f for the watched path itself.
(defstruct InotifyEvent (wd mask cookie name) final: #t transparent: #t)

;; A new queue of events, as a device.
(def (inotify-init) => InotifyDevice
  (make-device InotifyDevice (check-os-error (%os-inotify) (inotify-init)) 'in 'inotify))

;; Closes the queue, which ends its watches.
(def (inotify-close (in : InotifyDevice)) => :void (device-close in))

;; Gives the number of the watch, which its events have as `wd`.
(def (inotify-add-watch (in : InotifyDevice) (path : :string) (mask : :fixnum)) => :fixnum
  (check-os-error (%os-watch (device-port 'inotify-add-watch in) path mask)
                  (inotify-add-watch path)))

;; Ends the watch with this number.
(def (inotify-rm-watch (in : InotifyDevice) (wd : :fixnum)) => :fixnum
  (device-status 'inotify-rm-watch in DIRECTION-IN (cut %os-unwatch <> wd)))

;; Waits for events, and gives #f if none comes in time.
(def (inotify (in : InotifyDevice) (timeout #f)) => (Maybe :list)
  (let (deadline (device-deadline timeout))
    (let again ()
      (let (events (device-try 'inotify in DIRECTION-IN %os-file-events))
        (if (would-block? events)
          (and (device-await 'inotify in DIRECTION-IN deadline) (again))
          (map (cut apply make-InotifyEvent <>) events))))))
