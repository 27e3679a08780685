;; Files as devices.
(import (only-in :jird/gerbil %os-open %os-seek %os-sync) :std/error ./constants ./device ./error
        ./fcntl)
(export (struct-out FileDevice) open-file-device file-device-seek file-device-sync
        O_RDONLY O_WRONLY O_RDWR)
(export-constants SEEK_SET SEEK_CUR SEEK_END SEEK_DATA SEEK_HOLE)

(defstruct (FileDevice OSDevice) (path) print: (path))

;; Opens a file with the flags and the mode of open(2). The device does not block.
(def (open-file-device (path : :string) (flags : :fixnum) (mode : :fixnum := 0)) => FileDevice
  (let ((access (fxand flags O_ACCMODE)) (status (%os-open path flags mode)))
    (when (fx< status 0) (fail-with-errno 'open status [path]))
    (make-device FileDevice status
                 (cond ((fx= access O_RDONLY) 'in) ((fx= access O_WRONLY) 'out) (else 'inout))
                 'file path)))

;; Gives the new position. `from` is `start`, `current`, `end` or a constant.
(def (file-device-seek (dev : OSDevice) (distance : :fixnum) (from 'start)) => :fixnum
  (let (origin (case from
                 ((start) SEEK_SET)
                 ((current) SEEK_CUR)
                 ((end) SEEK_END)
                 (else (check-argument (fixnum? from) "start, current or end" from) from)))
    (device-status 'seek dev DIRECTION-INOUT (cut %os-seek <> distance origin))))

;; Waits until what was written is on the disk.
(def (file-device-sync (dev : OSDevice)) => :void
  (device-try 'sync dev DIRECTION-INOUT %os-sync)
  (void))
