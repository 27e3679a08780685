;; Files, directories and links.
prelude: :gerbil/core/base
(import ./lists ./folds ./paths ./ports ./file-ports ./system-records ./time)
(export #t)

(def (%path-of given) (if (string? given) given (%path-in (%settings given path:))))

(def (%examine given follows?)
  (%apply %make-file-info
          (map (lambda (field) (if (%flonum? field) (seconds->time field) field))
               (vector->list (%file-status (%path-of given) follows?)))))

;; What the system knows of a file.
(def (file-info path (follows? #t)) (%examine path follows?))

(defrule (%define-shortcuts (name accessor) ...)
  ;; That part of the `file-info` of a path.
  (begin (def (name path) (accessor (%examine path #t))) ...))

(%define-shortcuts
 (file-type file-info-type) (file-device file-info-device) (file-inode file-info-inode)
 (file-mode file-info-mode) (file-number-of-links file-info-number-of-links)
 (file-owner file-info-owner) (file-group file-info-group) (file-size file-info-size)
 (file-last-access-time file-info-last-access-time)
 (file-last-modification-time file-info-last-modification-time)
 (file-last-change-time file-info-last-change-time) (file-attributes file-info-attributes)
 (file-creation-time file-info-creation-time))

;; Whether anything has the path. Unless it `follows?` links, one that leads nowhere counts too.
(def (file-exists? path (follows? #t)) (%path-exists? (%path-of path) follows?))

;; Whether `a` was modified later than `b`.
(def (file-newer? (a : :string) (b : :string))
  (> (time->seconds (file-last-modification-time a))
     (time->seconds (file-last-modification-time b))))

;; Sets a file's times. Each is a time, or seconds from now.
(def (file-last-access-and-modification-times-set! (path : :string) (accessed 0)
                                                   (modified accessed))
  (%set-file-times! path (time->seconds (timeout->time accessed))
                    (time->seconds (timeout->time modified))))

(def (%without-dots names) (remove (lambda (name) (member name '("." ".."))) names))

;; The names in a folder. With the setting `ignore-hidden: #f`, also those with a dot first.
(def (directory-files (given "."))
  (let* ((settings (%settings given path:))
         (names (%directory-names (pgetq path: settings "."))))
    (case (pgetq ignore-hidden: settings #t)
      ((#t) (remove (lambda (name) (eq? (string-ref name 0) #\.)) names))
      ((#f) names)
      (else (%without-dots names)))))

(defrule (%creating make given permissions)
  (let ((settings (%settings given path:)))
    (make (%path-in settings) (pgetq permissions: settings permissions))))

;; Takes a path, or the settings `path:` and `permissions:`.
(def (create-directory given) (%creating %make-directory given #o777))
;; Makes a named pipe. Takes a path, or the settings `path:` and `permissions:`.
(def (create-fifo given) (%creating %make-fifo given #o666))

;; Makes a folder with a new name, and gives its path.
(def (create-temporary-directory (given '()))
  (let ((settings (%settings given path:)))
    (%make-unique-directory
     (or (pgetq path: settings)
         (path-expand "jird-" (or (get-environment-variable "TMPDIR") "/tmp")))
     (pgetq permissions: settings #o700))))

;; Makes a folder and those above it, unless they exist.
(def (create-directory* (path : :string) (permissions : :natural := #o755))
  (let create ((path path))
    (cond ((equal? path "") #!void)
          ((not (%path-exists? path #t))
           (create (path-directory (path-strip-trailing-directory-separator path)))
           ;; Another process may be making it too.
           (guard (failure ((%path-exists? path #t) (create path)))
             (%make-directory path permissions)))
          ((not (eq? (file-type path) 'directory))
           (%fail "expected a directory, but got" (list path))))))

;; Deletes a file or a link.
(def (delete-file (path : :string)) (%delete-path path))

;; Gives a file another path on the same device. Unless it `replaces?`, that must be free.
(def (rename-file (source : :string) (target : :string) (replaces? #t))
  (%rename-path source target replaces?))

;; Deletes a file or an empty folder, or if `recursive?` all in it too. It never follows a link, and
;; refuses the root, an empty path, and one that ends in `.` or `..`.
(def (delete-file-or-directory (path : :string) (recursive? #f))
  (let delete ((path path))
    (cond ((%ends-in-slash? path) (delete (path-strip-trailing-directory-separator path)))
          ((member (path-strip-directory path) '("" "." ".."))
           (%fail "expected a path with a name, but got" (list path)))
          ((eq? (file-info-type (%examine path #f)) 'directory)
           (when recursive?
             (for-each (lambda (name) (delete (string-append path "/" name)))
                       (%without-dots (%directory-names path))))
           (delete-directory path))
          (else (%delete-path path)))))

;; Renames a file. Between devices it copies, first to a folder beside the target, so that a failure
;; loses nothing.
(def (move-file (source : :string) (target : :string) (replaces? : :boolean := #t))
  (let ((info (%examine source #f)))
    (if (= (file-info-device info) (file-device (path-directory target)))
        (%rename-path source target replaces?)
        (let* ((folder (%make-unique-directory (string-append target ".") #o700))
               (copy (string-append folder "/copy")))
          (dynamic-wind
           values
           (lambda ()
             (if (eq? (file-info-type info) 'symbolic-link)
                 (create-symbolic-link (%link-target source) copy)
                 (copy-file source copy))
             (%rename-path copy target replaces?))
           (lambda () (delete-file-or-directory folder #t)))
          (%delete-path source)))))
