;; The flags of descriptors. Each procedure takes a device or a number.
(import (only-in :jird/gerbil %os-control) ./constants ./device ./error)
(export fcntl fd-getfl fd-setfl fd-setfl! fd-getfd fd-setfd fd-setfd! fd-set-nonblock
        fd-set-closeonexec fd-set-nonblock/closeonexec
        (rename: fd-getfl fcntl-getfl) (rename: fd-setfl fcntl-setfl!)
        (rename: fd-getfd fcntl-getfd) (rename: fd-setfd fcntl-setfd!))

(export-constants
 O_ACCMODE O_APPEND O_CLOEXEC O_CREAT O_DIRECT O_DIRECTORY O_DSYNC O_EXCL O_NOATIME O_NOCTTY
 O_NOFOLLOW O_NONBLOCK O_RDONLY O_RDWR O_SYNC O_TMPFILE O_TRUNC O_WRONLY
 F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_GETFL F_SETFD F_SETFL FD_CLOEXEC
 S_IRWXU S_IRUSR S_IWUSR S_IXUSR S_IRWXG S_IRGRP S_IWGRP S_IXGRP S_IRWXO S_IROTH S_IWOTH S_IXOTH)

;; Calls fcntl(2) with one of this module's commands.
(def (fcntl dev (command : :fixnum) (argument : :fixnum := 0)) => :fixnum
  (check-os-error (%os-control (if (fixnum? dev) dev (device-port 'fcntl dev)) command argument)
                  (fcntl dev command argument)))

;; The flags of the open file, such as O_NONBLOCK.
(def (fd-getfl dev) => :fixnum (fcntl dev F_GETFL))

;; The flags of the descriptor, such as FD_CLOEXEC.
(def (fd-getfd dev) => :fixnum (fcntl dev F_GETFD))

;; Replaces the flags of the open file.
(def (fd-setfl! dev (flags : :fixnum)) => :fixnum (fcntl dev F_SETFL flags))

;; Replaces the flags of the descriptor.
(def (fd-setfd! dev (flags : :fixnum)) => :fixnum (fcntl dev F_SETFD flags))

;; Adds to the flags of the open file.
(def (fd-setfl dev (flags : :fixnum)) => :fixnum (fd-setfl! dev (fxior flags (fd-getfl dev))))

;; Adds to the flags of the descriptor.
(def (fd-setfd dev (flags : :fixnum)) => :fixnum (fd-setfd! dev (fxior flags (fd-getfd dev))))

;; Adds O_NONBLOCK to its flags.
(def (fd-set-nonblock dev) (fd-setfl dev O_NONBLOCK))
;; Adds FD_CLOEXEC to its flags.
(def (fd-set-closeonexec dev) (fd-setfd dev FD_CLOEXEC))

;; Adds O_NONBLOCK and FD_CLOEXEC to its flags.
(def (fd-set-nonblock/closeonexec dev)
  (fd-set-nonblock dev)
  (fd-set-closeonexec dev))
