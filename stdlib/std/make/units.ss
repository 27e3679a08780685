;; The modules of a project, and all of the user's that they import, as the compiler sees them.
(import (only-in :jird/gerbil %jird-command) (only-in :std/misc/process invoke)
        ./flags ./settings ./spec)
(export (struct-out Unit) unit-listed? unit-local? unit-options units-reached survey run-jird)

;; `package` is its gerbil.pkg or #f, and `inputs` are its file and what that includes. `imports`
;; are units, and `targets` are the entries of the spec that name it.
(defstruct Unit (id path package inputs imports targets) final: #t)

(def (unit-listed? unit) (pair? (Unit-targets unit)))

;; Whether it is one of the project's sources. Installed modules may lie among those, in .gerbil/.
(def (unit-local? (unit : Unit) (settings : Settings))
  (and (string-prefix? settings.srcdir unit.path)
       (not (string-prefix? settings.libdir unit.path))
       (not (string-prefix? (string-append settings.srcdir ".gerbil/") unit.path))))

;; A list of the options for the C compiler and those for the linker.
(def (unit-options (unit : Unit))
  (map (lambda (options-of)
         (apply append-options
                (foldr (lambda (item kept) (if (member item kept) kept (cons item kept))) []
                       (map options-of unit.targets))))
       [Target-cc-options Target-ld-options]))

;; A unit and then those that it leads to, through only such as satisfy `follows?`.
(def (units-reached start (follows? true))
  (def seen (make-hash-table-eq))
  (let visit ((unit start) (found []))
    (if (or (hash-key? seen unit) (not (or (eq? unit start) (follows? unit))))
        found
        (begin (hash-put! seen unit #t)
               (cons unit (foldl visit found (Unit-imports unit)))))))

(def (run-jird arguments failure)
  (invoke (%jird-command) arguments
          check-status: (lambda (status process) (unless (= status 0) (error failure)))))

;; Each comes after its imports. A process of its own reads them, since this one may hold earlier
;; versions.
(def (survey targets (settings : Settings) folders scratch)
  (def file (path-expand "survey" scratch))
  (def paths (map (cut source-of <> settings) targets))
  (def targets-by-path (make-hash-table))
  (def units (make-hash-table))
  (for-each (lambda (path target) (hash-update! targets-by-path path (cut cons target <>) []))
            paths targets)
  (call-with-output-file file (cut write (cons folders paths) <>))
  (run-jird ["gxi" ":std/make/survey" file] "the project has errors, so nothing was built")
  (reverse
   (foldl (lambda (module found)
            (with ([id path package inputs imports] module)
              (let (new (make-Unit id path package inputs
                                   (filter-map (cut hash-get units <>) imports)
                                   (reverse (hash-ref targets-by-path path []))))
                (hash-put! units path new)
                (cons new found))))
          [] (call-with-input-file file read))))

(def (source-of target (settings : Settings))
  (let (path (path-expand (Target-file target) settings.srcdir))
    (unless (file-exists? path) (error "the build spec names a file that does not exist:" path))
    (path-normalize path)))
