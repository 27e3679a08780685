;; The commands of `gxpkg`, apart from those on package directories.
;; For the library's own use.
(import (only-in :std/make/settings read-package)
        (only-in :std/misc/ports read-all-as-string)
        (only-in :std/pregexp pregexp-match pregexp-replace)
        ./building ./command ./packages ./sources ./template)
(export main)

(def (main command . words)
  (run-command "gxpkg" words
               (case command
                 (("new") new)
                 (("build") build)
                 (("clean") clean)
                 (("deps") deps)
                 (("link") (match <> ([name folder] (link-package (name-of name) folder))))
                 (("unlink") (cut discard <> #t))
                 (("install") (lambda (operands) (install (map source-of operands))))
                 (("uninstall") (cut discard <> #f))
                 (("update") (lambda (operands) (update (installed-sources operands))))
                 (else list-packages))))

(def (source-of text) (parse-source text (current-directory)))
(def (name-of text) (Source-name (source-of text)))

(def (installed-sources operands)
  (def (sources-of text)
    (if (equal? text "all")
      (map (cut make-Source <> #f #f) (installed-packages))
      (begin (check-installed (name-of text)) [(source-of text)])))
  (concatenate (map sources-of operands)))

(def (installed-names operands) (map Source-name (installed-sources operands)))

(def (new operands)
  (let (link (alet (text (option "--link")) (name-of text)))
    (write-new-package (or (option "--package") (getenv "USER" #f) (user-name))
                       (or (option "--name") (folder-name (current-directory))))
    (when link (link-package link (current-directory)))))

(def (with-dependents names)
  (let (more (remove (cut member <> names) (concatenate (map dependents-of names))))
    (if (null? more) names (with-dependents (cons (car more) names)))))

(def (build-only names)
  (for-each build-package (filter (cut member <> names) (in-build-order names))))

(def (build operands)
  (for-each (match <> ([flag . variable] (when (option flag) (setenv variable "t"))))
            '(("--release" . "GERBIL_BUILD_RELEASE") ("--optimized" . "GERBIL_BUILD_OPTIMIZED")
              ("--debug" . "GERBIL_BUILD_DEBUG")))
  (if (member operands '(() (".")))
    (begin (when (option "--dependencies")
             (build-only (in-build-order (map Source-name (own-dependencies)))))
           (build-package #f))
    (let (names (installed-names operands))
      (build-only (append (if (option "--dependencies") (in-build-order names) names)
                          (if (option "--dependents") (with-dependents names) []))))))

(def (clean operands)
  (if (member operands '(() (".")))
    (clean-package #f)
    (let (names (installed-names operands))
      (for-each clean-package (reverse (filter (cut member <> names) (in-build-order names)))))))

;; What is up to date costs only a look, so all that may have changed is built.
(def (fetch-and-build sources insists?)
  (fetch-packages sources insists?)
  (build-only (with-dependents (in-build-order (map Source-name sources)))))

(def (install sources) (fetch-and-build sources #f))
(def (update sources) (fetch-and-build sources #t))

(def (discard operands links?)
  (def names (map name-of operands))
  (def (check name)
    (check-installed name)
    (unless (eq? (linked? name) links?)
      (refuse name
              (if links? " is no link; use `gxpkg uninstall`" " is a link; use `gxpkg unlink`")))
    (unless (option "--force")
      (alet (other (find (lambda (other) (not (member other names))) (dependents-of name)))
        (refuse other " depends on " name "; --force removes it all the same"))))
  (def (discard-one name)
    (if (option "--force") (ignore-errors (clean-package name)) (clean-package name))
    (announce (if links? "unlink " "uninstall ") name)
    (remove-package name))
  (for-each check names)
  (for-each (lambda (name) (when (installed? name) (discard-one name))) names))

(def (list-packages operands)
  (for-each (lambda (name)
              (displayln name
                         (cond ((installed-tag name) => (cut string-append "@" <>)) (else ""))))
            (installed-packages)))

(def (deps operands)
  (unless (file-exists? "gerbil.pkg") (refuse "there is no gerbil.pkg in this folder"))
  (let* ((declared (declared-dependencies (current-directory)))
         (given (filter option '("--add" "--remove" "--install" "--update")))
         (sources (map source-of (if (null? operands) declared operands))))
    (when (and (null? operands) (or (option "--add") (option "--remove")))
      (refuse "name the packages to add or remove"))
    (match given
      ([] (unless (null? operands) (refuse "say what to do, with -a, -r, -i or -u"))
          (for-each displayln declared))
      ((or ["--add"] ["--add" "--install"])
       (when (option "--install") (install sources))
       (write-dependencies (foldl with-dependency declared operands)))
      (["--remove"] (write-dependencies (foldl without-dependency declared operands)))
      (["--install"] (install sources))
      ((or ["--update"] ["--install" "--update"]) (update sources))
      (else (refuse (string-join given " and ") " do not go together")))))

(def ((same-package-as text) other) (equal? (name-of other) (name-of text)))

(def (with-dependency text declared)
  (if (find (same-package-as text) declared)
    (map (lambda (other) (if ((same-package-as text) other) text other)) declared)
    (append declared [text])))

(def (without-dependency text declared)
  (unless (find (same-package-as text) declared) (refuse "this package does not depend on " text))
  (remove (same-package-as text) declared))

;; The text before and after the property list stays.
(def (write-dependencies declared)
  (let* ((text (pregexp-replace "^\uFEFF" (read-file-string "gerbil.pkg") ""))
         (before (car (pregexp-match "^(?:[ \t]*(?:;[^\n]*)?\n)*" text)))
         (after (call-with-input-string text (lambda (port) (read port) (read-all-as-string port))))
         (lines (let others ((properties (read-package (current-directory))))
                  (match properties
                    ([depend: _ . rest] (others rest))
                    ([key value . rest]
                     (cons (string-append (object->string key) " " (object->string value))
                           (others rest)))
                    (else [(string-append "depend: " (object->string declared))])))))
    (replace-file (path-expand "gerbil.pkg")
                  (string-append before "(" (string-join lines "\n ") ")"
                                 (if (string-empty? after) "\n" after)))))
