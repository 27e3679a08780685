;; What the system knows of a file, a user and a group.
prelude: :gerbil/core/base
(import ./time)
(export file-info? file-info-type file-info-device file-info-inode file-info-mode
        file-info-number-of-links file-info-owner file-info-group file-info-size
        file-info-last-access-time file-info-last-modification-time file-info-last-change-time
        file-info-attributes file-info-creation-time file-info::t (rename: file-info :file-info)
        user-info? user-info-name user-info-uid user-info-gid user-info-home user-info-shell
        group-info? group-info-name group-info-gid group-info-members
        (prefix-out make-file-info %) (prefix-out make-user-info %) (prefix-out make-group-info %))

;; What the system knows of a file.
(defstruct file-info (type device inode mode number-of-links owner group size last-access-time
                           last-modification-time last-change-time)
  final: #t print: #t)

;; POSIX has neither of these two. The attributes are the numbers that Windows would give.
(def (file-info-attributes (info : file-info)) (if (eq? info.type 'directory) 16 128))
;; The time -inf.0, since POSIX does not know it.
(def (file-info-creation-time (info : file-info)) (seconds->time -inf.0))

(defstruct user-info (name uid gid home shell) final: #t print: #t)
(defstruct group-info (name gid members) final: #t print: #t)
