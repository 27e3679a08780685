;; Paths as strings.
prelude: :gerbil/core/base
(export #t)

(def (%tail s start) (substring s start (string-length s)))
(def (%ends-in-slash? s) (eq? (%common-suffix s "/") 1))
(def (%with-slash s)
  (if (or (eq? (string-length s) 0) (%ends-in-slash? s)) s (string-append s "/")))

(def (%name-start path) (+ (or (%string-last-index path #\/ 0 (string-length path)) -1) 1))

;; The dot that starts a name starts no extension.
(def (%extension-start path)
  (let ((end (string-length path)))
    (or (%string-last-index path #\. (min (+ (%name-start path) 1) end) end) end)))

;; All up to its last slash, with that slash.
(def (path-directory (path : :string)) (substring path 0 (%name-start path)))

;; What follows its last slash.
(def (path-strip-directory (path : :string)) (%tail path (%name-start path)))

;; Its extension with the dot, or the empty string.
(def (path-extension (path : :string)) (%tail path (%extension-start path)))
;; The path without its extension.
(def (path-strip-extension (path : :string)) (substring path 0 (%extension-start path)))

;; The empty string, since POSIX has no volumes.
(def (path-volume (path : :string)) (string))
;; The path itself, since POSIX has no volumes.
(def (path-strip-volume (path : :string)) path)

;; The path without a slash at its end.
(def (path-strip-trailing-directory-separator (path : :string))
  (substring path 0 (- (string-length path) (%common-suffix path "/"))))

(def (%expand path origin)
  (let ((path (%expand-home path)))
    (if (eq? (%common-prefix path "/") 1) path (string-append (%with-slash origin) path))))

;; The path made absolute, from the origin or the current folder, with `~` expanded.
(def (path-expand (path : :string) (origin :? :string := #f))
  (%expand path (or origin (%current-directory))))

(def (%directory-path (path : :string)) (%real-path (%expand "." (%expand-home path))))

;; From a directory to a path, both of which are real.
(def (%relative path origin)
  (let* ((shared (%name-start (substring path 0 (%common-prefix path origin))))
         (steps-up (map (lambda (name) "../") (string-split (%tail origin shared) #\/)))
         (relative (%join-strings (append steps-up (list (%tail path shared))))))
    (if (eq? (string-length relative) 0) (string-copy "./") relative)))

;; The absolute path with no link, `.` or `..` in it, or on request a relative one.
(def (path-normalize (path : :string) (relative? #f) (origin :? :string := #f))
  (let* ((origin (%directory-path (or origin ".")))
         (absolute (%real-path (%expand path origin)))
         (relative (and relative? (%relative absolute origin))))
    (if (or (not relative)
            (and (eq? relative? 'shortest) (>= (string-length relative) (string-length absolute))))
        absolute
        relative)))
