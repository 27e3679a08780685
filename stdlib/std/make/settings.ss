;; The keywords of `make`.
;; For the library's own use.
(import (only-in :std/misc/path path-maybe-normalize))
(export (struct-out Settings) parse-settings read-package)

(defstruct Settings (srcdir libdir bindir prefix force? optimize? debug? release? jobs) final: #t)

;; Those from `static-debug:` on tune what Gerbil's compiler does, and mean nothing to jird's.
(def (parse-settings srcdir: (srcdir :? :string := #f) libdir: (libdir :? :string := #f)
                     bindir: (bindir :? :string := #f) prefix: (prefix #f) force: (force? #f)
                     optimize: (optimize? #t) debug: (debug #f) parallelize: (cores #t)
                     build-release: (release? #f) static-debug: (static-debug #f)
                     static: (static? #t) verbose: (verbose #f) build-deps: (build-deps #f)
                     full-program-optimization: (whole? #f) build-optimized: (optimized? #f))
  (unless srcdir (error "make needs a srcdir:"))
  (let (sources (as-folder (path-normalize srcdir)))
    (def (output-folder given name)
      (as-folder (path-expand (or given (path-expand name (path-expand (gerbil-path)))) sources)))
    (make-Settings sources (output-folder libdir "lib") (output-folder bindir "bin")
                   (alet (name (or prefix (pgetq package: (read-package sources))))
                     (as-string name))
                   force? optimize? (or debug (getenv "GERBIL_BUILD_DEBUG" #f))
                   (or release? (getenv "GERBIL_BUILD_RELEASE" #f)) (job-count cores))))

;; #f leaves the choice to jird.
(def (job-count cores)
  (let (count (if (eq? cores #t) (string->number (getenv "GERBIL_BUILD_CORES" "")) (or cores 1)))
    (and (exact-integer? count) (max count 1))))

(def (as-folder path)
  (string-append (path-strip-trailing-directory-separator (path-maybe-normalize path)) "/"))

;; The property list in a folder's gerbil.pkg, or an empty one.
(def (read-package folder)
  (def (read-past-mark port)
    (when (eqv? (peek-char port) #\uFEFF) (read-char port))
    (read port))
  (let* ((path (path-expand "gerbil.pkg" folder))
         (properties (and (file-exists? path) (call-with-input-file path read-past-mark))))
    (if (list? properties) properties [])))
