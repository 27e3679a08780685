;; Names for temporary files. Each has 128 random bits, so that nobody can take it first.
(export current-temporary-directory make-temporary-file-name clear-temporary-file!
        call-with-temporary-file-name call-with-temporary-directory)

;; The folder for temporary files: at first `$TMPDIR`, or /tmp.
(def current-temporary-directory
  (make-parameter (let (folder (getenv "TMPDIR" "")) (if (string-empty? folder) "/tmp" folder))
                  (lambda ((folder : :string)) folder)))

(def (random-name)
  (let (source (make-random-source))
    (random-source-randomize! source)
    (number->string ((random-source-make-integers source) (arithmetic-shift 1 128)) 36)))

;; A path that nothing has, in the temporary folder.
(def (make-temporary-file-name (prefix : :string) suffix: (suffix : :string := "")) => :string
  (path-expand (string-append prefix "." (random-name) suffix) (current-temporary-directory)))

;; Deletes whatever has the name, if anything has.
(def (clear-temporary-file! (path : :string)) => :void
  (when (file-exists? path #f) (delete-file-or-directory path #t)))

;; Calls `f` on a new path, and afterwards deletes whatever has that.
(def (call-with-temporary-file-name (prefix : :string) (f : :procedure) suffix: (suffix ""))
  (let (path (make-temporary-file-name prefix suffix: suffix))
    (unwind-protect (f path) (clear-temporary-file! path))))

;; Calls `f` on the path of a new folder, and afterwards deletes that.
(def (call-with-temporary-directory (prefix : :string) (f : :procedure) suffix: (suffix ""))
  (call-with-temporary-file-name prefix
    (lambda (path)
      (create-directory [path: path permissions: #o700])
      (f path))
    suffix: suffix))
