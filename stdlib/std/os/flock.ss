;; Advisory locks on whole files. Closing a device gives up its lock.
(import (only-in :jird/gerbil %os-lock %os-truncate) :std/error ./constants ./device
        ./error ./fcntl ./fd ./file)
(export flock flock/block open-input-file/lock open-output-file/lock open-file/lock open/lock)
(export-constants LOCK_SH LOCK_EX LOCK_UN)

;; Takes or gives up a lock. Gives 0, or #f if it would have to wait.
(def (flock (dev : OSDevice) (op : :fixnum)) => (Maybe :fixnum)
  (let (status (device-status 'flock dev DIRECTION-INOUT (cut %os-lock <> op)))
    (and (not (would-block? status)) status)))

(def (flock-fd (fd : :fixnum) (op : :fixnum)) => (Maybe :fixnum)
  (do-retry-nonblock (%os-lock fd op) (flock fd op) EAGAIN))

(def first-pause .001)
(def longest-pause .05)

;; As `flock`, but waits for the lock.
;;
;; The kernel offers no way to await a lock without blocking, so this asks again and again.
(def (flock/block dev (op : :fixnum) (timeout #f)) => :void
  (let (deadline (device-deadline timeout))
    (let again ((pause first-pause))
      (unless (if (fixnum? dev) (flock-fd dev op) (flock dev op))
        (let (left (- deadline (current-second)))
          (when (<= left 0) (raise-timeout flock/block "timed out waiting for the lock" dev))
          (thread-sleep! (min pause left))
          (again (min (* 2 pause) longest-pause)))))))

;; O_TRUNC empties the file only once it is locked.
(def (open-locked path op timeout flags mode) => FileDevice
  (let (dev (open-file-device path (fxand flags (fxnot O_TRUNC)) mode))
    (with-error-device-close dev
      (flock/block dev op timeout)
      (unless (fx= (fxand flags O_TRUNC) 0)
        (device-try 'truncate dev DIRECTION-INOUT %os-truncate)))
    dev))

;; Gives the number of a descriptor that nothing owns.
(def (open/lock (path : :string) (op : :fixnum) (timeout #f)
                flags: (flags : :fixnum) mode: (mode : :fixnum))
  => :fixnum
  (let (dev (open-locked path op timeout flags mode))
    (unwind-protect (fcntl dev F_DUPFD_CLOEXEC) (device-close dev))))

;; Gives a device for a DIRECTION, and a port for `in` or `out`.
(def (open-file/lock (path : :string) (op : :fixnum) (timeout #f)
                     direction: direction flags: (flags : :fixnum) mode: (mode : :fixnum))
  (let (bits (direction-bits direction))
    (cond ((fixnum? direction)
           (let (dev (open-locked path op timeout flags mode))
             (set! (OSDevice-dir dev) bits)
             dev))
          (else
           (let (fd (open/lock path op timeout flags: flags mode: mode))
             (with-error (__close-fd fd) (fdopen-port fd direction path)))))))

;; Opens a file to read, and waits for a lock on it, by default a shared one.
(def (open-input-file/lock (path : :string) (timeout #f)
                           op: (op : :fixnum := LOCK_SH) flags: (flags : :fixnum := O_RDONLY))
  => FileDevice
  (open-locked path op timeout flags 0))

;; Opens a file to write, and waits for a lock on it, by default an exclusive one.
(def (open-output-file/lock (path : :string) (timeout #f) op: (op : :fixnum := LOCK_EX)
                            flags: (flags : :fixnum := (fxior O_WRONLY O_CREAT))
                            mode: (mode : :fixnum := S_IRWXU))
  => FileDevice
  (open-locked path op timeout flags mode))
