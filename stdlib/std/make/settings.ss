;; The keywords of `make`.
(import (only-in :std/misc/path path-maybe-normalize))
(export (struct-out Settings) parse-settings read-package package-libdir announce)

(defstruct Settings (srcdir libdir bindir prefix force? optimize?) final: #t)

;; Those after `optimize:` tune what Gerbil's compiler does, and mean nothing to jird's.
(def (parse-settings srcdir: (srcdir :? :string := #f) libdir: (libdir :? :string := #f)
                     bindir: (bindir :? :string := #f) prefix: (prefix #f) force: (force? #f)
                     optimize: (optimize? #t) debug: (debug #f) static-debug: (static-debug #f)
                     static: (static? #t) verbose: (verbose #f) build-deps: (build-deps #f)
                     parallelize: (cores #t) full-program-optimization: (whole? #f)
                     build-release: (release? #f) build-optimized: (optimized? #f))
  (unless srcdir (error "make needs a srcdir:"))
  (let (sources (as-folder (path-normalize srcdir)))
    (def (output-folder given name)
      (as-folder (path-expand (or given (path-expand name (path-expand (gerbil-path)))) sources)))
    (make-Settings sources (output-folder libdir "lib") (output-folder bindir "bin")
                   (alet (name (or prefix (pgetq package: (read-package (package-file sources)))))
                     (as-string name))
                   force? optimize?)))

(def (as-folder path)
  (string-append (path-strip-trailing-directory-separator (path-maybe-normalize path)) "/"))

(def (package-file folder)
  (let (path (path-expand "gerbil.pkg" folder))
    (and (file-exists? path) path)))

;; The property list in a gerbil.pkg, or an empty one for #f.
(def (read-package path)
  (let (properties (and path (call-with-input-file path read)))
    (if (list? properties) properties [])))

(def (package-libdir (settings : Settings))
  (if settings.prefix (string-append settings.libdir settings.prefix "/") settings.libdir))

(def (announce . words)
  (apply displayln "... " words)
  (force-output))
