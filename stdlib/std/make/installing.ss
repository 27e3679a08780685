;; What `make` puts in the library folder. For the entry "m" of the package p:
;;
;;   p/m.ss              the module, with what it includes and the unlisted modules that it imports
;;   p/gerbil.pkg        which gives it the id that it had among the sources
;;   static/p__m.scm     the options with which a program must compile and link it
;;   p/m.ssi             its record: the files that were written, and the state of their sources
(import (only-in :std/misc/path path-force-extension path-simplify)
        ./flags ./settings ./spec ./units)
(export install-module install-copy uninstall record-path program-path program-options)

(def (record-path file settings)
  (path-expand (path-force-extension file ".ssi") (package-libdir settings)))

(def (static-path name (settings : Settings)) (string-append settings.libdir "static/" name))

(def (options-path (unit : Unit) (settings : Settings))
  (let (parts (string-split (installed-id unit settings) #\/))
    (static-path (string-append (string-join parts "__") ".scm") settings)))

(def (program-path (target : Target) (settings : Settings))
  (path-expand (path-strip-extension (or target.bin (path-strip-directory target.file)))
               settings.bindir))

(def (copy-path (target : Target) settings)
  (if (eq? target.kind copy:)
      (path-expand target.file (package-libdir settings))
      (static-path (path-strip-directory target.file) settings)))

;; A module of no package is known by the prefix and its place.
(def (installed-id (unit : Unit) (settings : Settings))
  (if (or unit.package (string-index unit.id #\/) (not (unit-local? unit settings)))
      unit.id
      (string-append (if settings.prefix (string-append settings.prefix "/") "")
                     (path-strip-extension (path-normalize unit.path #t settings.srcdir)))))

(def (read-if-present path default)
  (if (file-exists? path) (call-with-input-file path read) default))

;; The file appears whole or not at all.
(def (publish path (content : :u8vector))
  (create-directory* (path-directory path))
  (let (folder (create-temporary-directory [path: (string-append path ".")]))
    (unwind-protect
      (let (draft (path-expand "draft" folder))
        (write-file-u8vector draft content)
        (rename-file draft path))
      (delete-file-or-directory folder #t))))

(def (text-of datum) (string->bytes (string-append (object->string datum) "\n")))

(def (check-destination path (settings : Settings) source)
  (unless (string-prefix? settings.libdir (path-simplify path))
    (error "this file would be installed outside the libdir:" source))
  (when (and (file-exists? path) (equal? (path-normalize path) (path-normalize source)))
    (error "this file would be installed over itself:" source)))

(def (install-copy (target : Target) (settings : Settings))
  (let ((source (path-expand target.file settings.srcdir))
        (path (copy-path target settings)))
    (check-destination path settings source)
    (let (content (read-file-u8vector source))
      (unless (and (not settings.force?) (file-exists? path)
                   (equal? content (read-file-u8vector path)))
        (announce "copy " target.file)
        (publish path content)))))

(def (sources-of (unit : Unit))
  (append unit.inputs
          (map path-normalize (concatenate (map Target-extra-inputs unit.targets)))))

(def (module-path (unit : Unit) (settings : Settings))
  (string-append settings.libdir (installed-id unit settings) (path-extension unit.path)))

;; Pairs of a source and its place. What a module includes stays where it was, relative to that.
(def (copies-of (unit : Unit) (settings : Settings))
  (def path (module-path unit settings))
  (def (place-of source)
    (path-simplify (path-expand (path-normalize source #t (path-directory unit.path))
                                (path-directory path))))
  (cons (cons unit.path path)
        (map (lambda (source) (cons source (place-of source)))
             (filter (cut string-prefix? settings.srcdir <>) (cdr (sources-of unit))))))

(def (state-of path)
  (let (info (file-info path))
    [path (file-info-size info) (time->seconds (file-info-last-modification-time info))]))

(def (install-module (unit : Unit) (settings : Settings))
  (let* ((target (car unit.targets))
         (members (units-reached unit (? (and (not unit-listed?) (cut unit-local? <> settings)))))
         (copies (concatenate (map (cut copies-of <> settings) members)))
         (outputs (cons (options-path unit settings) (map cdr copies)))
         (path (record-path (Target-file target) settings))
         (record [outputs: outputs optimize: (and settings.optimize? #t)
                  kinds: (map Target-kind unit.targets)
                  sources: (map describe (units-reached unit))]))
    (for-each (lambda (copy) (check-destination (cdr copy) settings (car copy))) copies)
    (check-destination path settings unit.path)
    (when (or settings.force? (not (andmap file-exists? outputs))
              (not (equal? record (ignore-errors (read-if-present path #f)))))
      (announce "compile " (Target-name target))
      (for-each (cut install-files <> settings) members)
      (publish (options-path unit settings) (text-of (unit-options unit)))
      (publish path (text-of record)))))

(def (describe (unit : Unit))
  [(unit-options unit)
   (map state-of (if unit.package (cons unit.package (sources-of unit)) (sources-of unit))) ...])

(def (install-files (unit : Unit) (settings : Settings))
  (with ([[_ . path] . others] (copies-of unit settings))
    (let ((file (path-expand "gerbil.pkg" (path-directory path)))
          (package (package-of unit (installed-id unit settings))))
      (unless (eq? (pgetq package: (read-if-present file package)) (pgetq package: package))
        (error "this folder of the libdir belongs to another package:" (path-directory path)))
      (publish file (text-of package)))
    (for-each (lambda (copy) (publish (cdr copy) (read-file-u8vector (car copy)))) others)
    (publish path (u8vector-append (read-file-u8vector unit.path) (c-settings unit settings)))))

(def (package-of (unit : Unit) id)
  (let ((given (read-package unit.package))
        (folder (path-strip-trailing-directory-separator (path-directory id))))
    (concatenate
     (filter-map (lambda (key value) (and value [key value]))
                 [package: prelude: namespace:]
                 [(and (not (string-empty? folder)) (string->symbol folder))
                  (pgetq prelude: given) (pgetq namespace: given)]))))

;; The installed copy of a module with C in it ends in its options, so that any importer has them.
(def (c-settings (unit : Unit) (settings : Settings))
  (def (has-c? path)
    (let (text (bytes->string (read-file-u8vector path) 'ISO-8859-1))
      (or (string-contains text "(begin-ffi") (string-contains text "(begin-foreign"))))
  (with ([cc-options ld-options] (map (cut anchor <> settings.srcdir) (unit-options unit)))
    (if (ormap has-c? unit.inputs)
        (u8vector-append
         (string->bytes "\n")
         (text-of `(begin-foreign
                    (##meta-info cc-options ,(string-append cc-options " -I"
                                                            (quoted (path-directory unit.path))))
                    (##meta-info ld-options ,ld-options))))
        (u8vector))))

(def (quoted path) (object->string path))

;; Makes the relative paths among some options start at `folder`.
(def (anchor options folder)
  (def (from-folder flag path)
    (if (or (string-empty? path) (memv (string-ref path 0) '(#\/ #\" #\')))
        (string-append flag path)
        (string-append flag (quoted folder) path)))
  (string-join
   (map (lambda (word)
          (cond ((or (string-prefix? "-I" word) (string-prefix? "-L" word))
                 (from-folder (substring word 0 2) (substring word 2 (string-length word))))
                ((and (not (string-empty? word)) (file-exists? (string-append folder word)))
                 (from-folder "" word))
                (else word)))
        (string-split options #\space))
   " "))

;; Those of the program's module, and of each of the project's that it leads to, whichever run of
;; `make` installed that. Each is a list as from `unit-options`.
(def (program-options program settings)
  (let (all (foldr (lambda (unit kept)
                     (let (options (if (or (eq? unit program) (unit-local? unit settings))
                                       (read-if-present (options-path unit settings) ["" ""])
                                       ["" ""]))
                       (if (member options kept) kept (cons options kept))))
                   [] (units-reached program)))
    [(apply append-options (map car all)) (apply append-options (map cadr all))]))

(def (uninstall (target : Target) (settings : Settings))
  (def (remove-file path)
    (when (file-exists? path)
      (announce "remove " path)
      (delete-file path)
      (remove-if-unused (path-directory path) settings)))
  (def (remove-installed path)
    (when (string-prefix? settings.libdir (path-simplify path)) (remove-file path)))
  (when (target-program? target) (remove-file (program-path target settings)))
  (if (target-module? target)
      (let (record (record-path target.file settings))
        (for-each remove-installed (pgetq outputs: (read-if-present record []) []))
        (remove-installed record))
      (let (path (copy-path target settings))
        (when (file-exists? (path-expand target.file settings.srcdir))
          (check-destination path settings (path-expand target.file settings.srcdir)))
        (remove-installed path))))

;; Other projects may install in the same folder.
(def (remove-if-unused folder (settings : Settings))
  (when (and (string-prefix? settings.libdir folder) (not (equal? folder settings.libdir))
             (member (directory-files [path: folder ignore-hidden: 'dot-and-dot-dot])
                     '(() ("gerbil.pkg"))))
    (delete-file-or-directory folder #t)
    (remove-if-unused (path-directory (path-strip-trailing-directory-separator folder)) settings)))
