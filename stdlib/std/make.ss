;; Builds a project: compiles its modules into a library folder, and makes its executables.
(import (only-in :jird/gerbil %jird-command)
        ./make/failure ./make/flags ./make/settings ./make/spec ./make/step)
(export make make-clean (import: ./make/flags))

;; Builds what has changed, each module after its imports. It raises if anything fails.
(def (make (spec : :list) . keys)
  (let ((settings (apply parse-settings keys))
        (targets (parse-spec spec)))
    (for-each (cut check-source <> settings) targets)
    (run-builder "build" targets settings)
    (let (libdir (Settings-libdir settings))
      (unless (member libdir (load-path)) (set-load-path! (append (load-path) [libdir]))))))

;; Removes what `make` made of the same spec.
(def (make-clean (spec : :list) . keys)
  (run-builder "clean" (parse-spec spec) (apply parse-settings keys)))

(def (check-source (target : Target) (settings : Settings))
  (let (path (path-expand target.file settings.srcdir))
    (unless (file-exists? path) (error "the build spec names a file that does not exist:" path))))

;; A process of its own does the work, since this one may hold earlier versions of the modules.
(def (run-builder action targets (settings : Settings))
  (force-output)
  (unless (run-step [(%jird-command) "make" "action" action (settings-words settings) ...
                     (concatenate (map (cut target-words <> settings) targets)) ...]
                    settings.srcdir pass-lines-on)
    (raise (BuildFailure (string-append "the " action " failed")))))

(def (pass-lines-on process)
  (close-output-port process)
  (do ((line (read-line process) (read-line process))) ((eof-object? line))
    (displayln line)
    (force-output)))

(def (yes-or-no value) (if value "yes" "no"))

(def (each-after key words) (concatenate (map (cut list key <>) words)))

;; These two give the words of driver/gerbil/gxc.cpp.
(def (settings-words (settings : Settings))
  ["srcdir" settings.srcdir "libdir" settings.libdir "optimize" (yes-or-no settings.optimize?)
   "debug" (yes-or-no settings.debug?) "force" (yes-or-no settings.force?)
   (each-after "prefix" (if settings.prefix [settings.prefix] [])) ...
   (each-after "jobs" (if settings.jobs [(number->string settings.jobs)] [])) ...
   (each-after "search" [settings.srcdir settings.libdir (map path-expand (load-path)) ...]) ...])

(def (target-words (target : Target) (settings : Settings))
  (case target.kind
    ((copy:) ["copy" target.file "file" target.file])
    (else ["module" target.name "file" target.file "cc" target.cc-options "ld" target.ld-options
           "static" (yes-or-no (or settings.release? (target-static? target)))
           (each-after "input" target.extra-inputs) ...
           (each-after "program" (if (target-program? target) [(program-path target settings)] []))
           ...])))

(def (program-path (target : Target) (settings : Settings))
  (path-expand (path-strip-extension (or target.bin (path-strip-directory target.file)))
               settings.bindir))
