;; Reading and writing devices or descriptors. A call that would block gives #f.
(import (only-in :jird/gerbil %os-open %os-read %os-write) ./device ./error ./fcntl ./file)
(export fdread fdwrite close (rename: open-file-device open) (rename: file-device-seek fdseek)
        (rename: file-device-sync fdsync) _open
        S_IRWXU S_IRUSR S_IWUSR S_IXUSR S_IRWXG S_IRGRP S_IWGRP S_IXGRP S_IRWXO S_IROTH S_IWOTH
        S_IXOTH SEEK_SET SEEK_CUR SEEK_END)

(def (transfer who dev direction call)
  (let (status (if (fixnum? dev) (call dev) (device-try who dev direction call)))
    (cond ((fx>= status 0) status)
          ((would-block? status) #f)
          (else (fail-with-errno who status [dev])))))

;; Reads into a range, and gives how much, or #f if it would block.
(def (fdread dev (bytes : :u8vector) (start 0) (end (u8vector-length bytes)))
  (transfer 'fdread dev DIRECTION-IN (cut %os-read <> bytes start end)))

;; Writes from a range, and gives how much, or #f if it would block.
(def (fdwrite dev (bytes : :u8vector) (start 0) (end (u8vector-length bytes)))
  (transfer 'fdwrite dev DIRECTION-OUT (cut %os-write <> bytes start end)))

;; Closes a device, or a descriptor that nothing owns.
(def (close dev) => :void
  (if (fixnum? dev) (__close-fd dev) (device-close dev))
  (void))

;; Gives a descriptor that nothing owns, or a negative status.
(def (_open (path : :string) (flags : :fixnum) (mode : :fixnum)) => :fixnum
  (%os-open path flags mode))
