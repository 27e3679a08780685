;; The entries of a build spec.
;; For the library's own use.
(import (only-in :std/misc/path path-default-extension) (only-in ./flags append-options))
(export (struct-out Target) parse-spec target-program? target-static?)

;; `kind` is the entry's keyword, `name` is as it was written, and `file` has the extension.
(defstruct Target (kind name file bin extra-inputs cc-options ld-options) final: #t)

(def (target-static? target) (memq (Target-kind target) '(static-exe: optimized-static-exe:)))
(def (target-program? target)
  (or (memq (Target-kind target) '(exe: optimized-exe:)) (target-static? target)))

(def (parse-spec spec) (attach-gambit-files (concatenate (map parse-entries spec)) []))

;; An `ssi:` entry may hold others, which count as standing before it.
(def (parse-entries entry)
  (match entry
    ([ssi: (? string? name) parts ...]
     [(concatenate (map parse-entries parts)) ...
      (make-Target ssi: name (path-default-extension name ".ssi") #f [] "" "")])
    (else [(parse-entry entry)])))

(def (parse-entry entry)
  (match entry
    ((? string?) (parse-entry [gxc: entry]))
    ([(or copy: static-include:) (? string? file)] (make-Target copy: file file #f [] "" ""))
    ([(and kind (or gxc: gsc: exe: optimized-exe: static-exe: optimized-static-exe:))
      (? string? name) words ...]
     (let (options (match words ([(? list? plist) . rest] (append plist rest)) (else words)))
       (make-Target kind name (path-default-extension name (if (eq? kind gsc:) ".scm" ".ss"))
                    (match (values-of bin: options entry) ([bin . _] bin) (else #f))
                    (concatenate (values-of extra-inputs: options entry))
                    (apply append-options (values-of "-cc-options" options entry))
                    (apply append-options (values-of "-ld-options" options entry)))))
    (else (error "this is no entry of a build spec:" entry))))

(def ((of-kind kind) target) (eq? (Target-kind target) kind))

;; The files of `gsc:` are compiled as part of the next `ssi:`, so that takes their options.
(def (attach-gambit-files targets waiting)
  (match targets
    ([(? (of-kind gsc:) file) . rest] (attach-gambit-files rest (append waiting [file])))
    ([(? (of-kind copy:) copy) . rest] (cons copy (attach-gambit-files rest waiting)))
    ([(Target ssi: name file _ _ _ _) . rest]
     (cons (make-Target ssi: name file #f (concatenate (map Target-extra-inputs waiting))
                        (apply append-options (map Target-cc-options waiting))
                        (apply append-options (map Target-ld-options waiting)))
           (attach-gambit-files rest [])))
    (else
     (when (pair? waiting)
       (error "a gsc: entry needs an ssi: entry after it, before any other module:"
              (Target-name (car waiting))))
     (if (null? targets) [] (cons (car targets) (attach-gambit-files (cdr targets) []))))))

;; What follows each use of an option. Those that nothing asks for are for Gambit's compiler.
(def (values-of option words entry)
  (match (member option words)
    (#f [])
    ([_ value . rest] (cons value (values-of option rest entry)))
    (else (error "an option lacks its value:" option entry))))
