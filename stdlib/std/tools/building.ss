;; Runs the build script of a package. The name #f stands for the one in the current folder.
;; For the library's own use.
(import (only-in :jird/gerbil %jird-command) (only-in :std/make/settings read-package)
        :std/make/step (only-in :std/pregexp pregexp-match) ./command ./git ./packages ./sources)
(export build-package clean-package own-dependencies folder-name)

(def (folder-name folder) (path-strip-directory (path-strip-trailing-directory-separator folder)))

(def (folder-of name) (if name (string-append (package-folder name) "/") (current-directory)))

;; Each is a Source.
(def (own-dependencies)
  (map (cut parse-source <> (current-directory)) (declared-dependencies (current-directory))))

(def (build-package name)
  (let (script (script-of name))
    (announce "build " (or name "in current directory"))
    (write-manifest name)
    (run-script name script
                ["compile"
                 (filter-map (match <> ([variable . flag] (and (getenv variable #f) flag)))
                             '(("GERBIL_BUILD_RELEASE" . "--release")
                               ("GERBIL_BUILD_OPTIMIZED" . "--optimized")
                               ("GERBIL_BUILD_DEBUG" . "--debug")))
                 ...])))

(def (clean-package name)
  (let (script (script-of name))
    (announce "clean " (or name "current package"))
    (run-script name script ["clean"])))

(def (script-of name)
  (let* ((folder (folder-of name))
         (script (path-expand (as-string (pgetq build: (read-package folder) "build.ss")) folder)))
    (unless (file-exists? script)
      (refuse "there is no " script (if name "" "; `gerbil new` starts a package")))
    script))

;; Whatever else PATH has, `gxi` and `gxc` are this jird's.
(def (run-script name script words)
  (let* ((start (call-with-input-file script read-line))
         (is-scheme? (not (and (string? start) (pregexp-match "^#!(?!.*(gxi|gerbil))" start))))
         (path (getenv "PATH" "")))
    (setenv "PATH" (string-append (path-directory (%jird-command)) ":" path))
    (let* ((command (if is-scheme? [(%jird-command) "gxi" script words ...] [script words ...]))
           (succeeded? (run-step command (folder-of name))))
      (setenv "PATH" path)
      (unless succeeded? (refuse script " failed")))))

(def (write-manifest name)
  (let* ((folder (folder-of name))
         (direct (map Source-name (if name (dependencies-of name) (own-dependencies))))
         (versions [(cons (or name (folder-name folder)) (git-version folder))
                    (car gerbil-system-manifest) (cons "Gambit" (system-version-string))
                    (cdr gerbil-system-manifest) ...
                    (map (lambda (other) (cons other (git-version (package-folder other))))
                         (in-build-order direct))
                    ...])
         (text (string-append "(def version-manifest\n  '("
                              (string-join (map object->string versions) "\n    ") "))\n"))
         (file (path-expand "manifest.ss" folder)))
    (for-each (cut announce <> " is not installed; `gerbil deps -i` installs it")
              (remove installed? direct))
    (unless (and (file-exists? file) (equal? text (read-file-string file)))
      (replace-file file text))))
