;; `eval`, `load`, and the contexts in which they work.
prelude: :gerbil/core/base
(import :jird/eval (only-in ./files file-exists?) (only-in ./parameters make-parameter))
(export eval load interaction-environment scheme-report-environment null-environment
        current-expander-context make-top-context top-context? module-context? expander-context?
        expander-context-id import-module eval-module load-module reload-module!
        load-path add-load-path! set-load-path! gerbil-load-expander! require)

;; Where `eval` works by default. #f stands for the top level, or for the module whose macro is
;; running.
(def current-expander-context (make-parameter #f))

(defrule (%position-of context)
  (let (given context)
    (cond ((not given) #f)
          ((environment? given) (%position given))
          (else (%fail "expected an expander context, but got" [given])))))

;; Evaluates a datum or a syntax object.
(def (eval form (context (current-expander-context)))
  (%evaluate form (%position-of context)))

;; Evaluates the forms of a file, and gives the last value. It tries `.ss` and `.scm` after the
;; path.
(def (load (path : :string))
  (%load (%source-path path) (%position-of (current-expander-context))))

(def (%source-path path)
  (let search ((names [path (string-append path ".ss") (string-append path ".scm")]))
    (cond ((null? names) path)
          ((file-exists? (car names)) (car names))
          (else (search (cdr names))))))

;; A top level of its own, for `eval`.
(def (make-top-context (parent #f))
  (%environment (%new-top-level (%position-of parent)) #f))

;; Whether `eval` can work in it.
(def (expander-context? object) (environment? object))
;; Whether it is the context of a module.
(def (module-context? object) (and (environment? object) (%module-id object) #t))
;; Whether `eval` can work in it.
(def (top-context? object) (environment? object))

;; The id of its module, or `top`.
(def (expander-context-id context)
  (or (and (%position-of context) (%module-id context)) 'top))

;; The context of a module, in which `eval` sees its private names. `name` is a symbol such as
;; :std/sugar, or the path of a file.
(def (import-module name (reload? #f) (eval? #f))
  (let* ((found (%module-top-level name reload?))
         (context (%environment (cdr found) (car found))))
    (when eval? (eval-module context))
    context))

;; Runs a module, unless it has run.
(def (eval-module module)
  (%evaluate #!void (%position (if (environment? module) module (import-module module)))))

(def (%load-by-id id reload?)
  (import-module (string->symbol (string-append ":" id)) reload? #t)
  id)

;; Runs the module with an id such as "std/sugar".
(def (load-module (id : :string) (reload? #f)) (%load-by-id id reload?))

;; Reads and runs the module again.
(def (reload-module! (id : :string)) (%load-by-id id #t))

;; The folders in which modules are looked for.
(def (load-path) (%load-path))

;; Replaces the folders in which modules are looked for.
(def (set-load-path! (folders : :list))
  (for-each (lambda (folder)
              (unless (string? folder) (%fail "expected a string, but got" [folder])))
            folders)
  (%set-load-path! folders))

;; Puts folders at the front of the load path.
(def (add-load-path! . folders) (set-load-path! (append folders (load-path))))

;; Does nothing. The expander is there whenever a program can reach it.
(def (gerbil-load-expander!) #!void)

;; Fails to compile unless `cond-expand` knows the features.
(defrule (require feature ...)
  (begin (cond-expand (feature) (else (syntax-error "a required feature is missing:" feature)))
         ...))
