;; Builds a project: checks its modules, installs them in a library folder, and makes its programs.
(import :std/os/temporaries
        ./make/flags ./make/installing ./make/settings ./make/spec ./make/units)
(export make make-clean (import: ./make/flags))

;; Builds what is out of date, each module after its imports, or nothing if one has an error.
(def (make (spec : :list) . keys)
  (let* ((settings (apply parse-settings keys))
         (targets (parse-spec spec)))
    (parameterize ((current-directory (Settings-srcdir settings)))
      (call-with-temporary-directory "jird-make"
        (lambda (scratch) (build targets settings scratch))))
    (let (libdir (Settings-libdir settings))
      (unless (member libdir (load-path)) (add-load-path! libdir)))))

(def (build targets settings scratch)
  (let* ((folders (search-folders settings scratch))
         (units (survey (filter target-module? targets) settings folders scratch)))
    (for-each (cut install-copy <> settings) (remove target-module? targets))
    (for-each (lambda (unit)
                (when (unit-listed? unit) (install-module unit settings)))
              units)
    (for-each (lambda (unit)
                (for-each (cut build-program <> unit settings folders)
                          (filter target-program? (Unit-targets unit))))
              units)))

;; The sources come first, so that nothing is built from what an earlier run installed. They answer
;; to the prefix even without a gerbil.pkg.
(def (search-folders (settings : Settings) scratch)
  (let (root (path-expand "root/" scratch))
    (when settings.prefix
      (let (link (path-expand settings.prefix root))
        (create-directory* (path-directory link))
        (create-symbolic-link settings.srcdir link)))
    (filter file-exists? [settings.srcdir root settings.libdir (load-path) ...])))

(def (build-program target (unit : Unit) (settings : Settings) folders)
  (let (program (program-path target settings))
    (when (or settings.force? (not (file-exists? program))
              (file-newer? (record-path (Target-file target) settings) program))
      (announce "compile exe " (Target-name target) " -> " program)
      (create-directory* (path-directory program))
      (let (options (program-options unit settings))
        (run-jird ["build" "-o" program (if settings.optimize? "-O2" "-O0")
                   (concatenate (map (cut list "-I" <>) folders)) ...
                   "-cc-options" (car options)
                   "-ld-options" (append-options (cadr options)
                                                 (if (target-static? target) "-static" ""))
                   unit.path]
                  (string-append "cannot build " (Target-name target)))))))

;; Removes what `make` made of the same spec.
(def (make-clean (spec : :list) . keys)
  (let (settings (apply parse-settings keys))
    (for-each (cut uninstall <> settings) (parse-spec spec))))
