;; The entries of a build spec.
;; For the library's own use.
(import (only-in :std/misc/path path-default-extension) (only-in ./flags append-options))
(export (struct-out Target) parse-spec target-program? target-static?)

;; `kind` is the entry's keyword, `name` is as it was written, and `file` has the extension.
(defstruct Target (kind name file bin extra-inputs cc-options ld-options) final: #t)

(def (target-static? target) (memq (Target-kind target) '(static-exe: optimized-static-exe:)))
(def (target-program? target)
  (or (memq (Target-kind target) '(exe: optimized-exe:)) (target-static? target)))

(def (parse-spec spec) (map parse-entry spec))

(def (parse-entry entry)
  (match entry
    ((? string?) (parse-entry [gxc: entry]))
    ([(and kind (or copy: static-include:)) (? string? file)]
     (make-Target kind file file #f [] "" ""))
    ([(and kind (or gxc: exe: optimized-exe: static-exe: optimized-static-exe:)) (? string? name)
      words ...]
     (let (options (match words ([(? list? plist) . rest] (append plist rest)) (else words)))
       (make-Target kind name (path-default-extension name ".ss")
                    (match (values-of bin: options entry) ([bin . _] bin) (else #f))
                    (concatenate (values-of extra-inputs: options entry))
                    (apply append-options (values-of "-cc-options" options entry))
                    (apply append-options (values-of "-ld-options" options entry)))))
    ([(or gsc: ssi:) . _]
     (error "jird compiles no Gambit file; put its code in a module, in `begin-foreign`:" entry))
    (else (error "this is no entry of a build spec:" entry))))

;; What follows each use of an option. Those that nothing asks for are for Gambit's compiler.
(def (values-of option words entry)
  (match (member option words)
    (#f [])
    ([_ value . rest] (cons value (values-of option rest entry)))
    (else (error "an option lacks its value:" option entry))))
