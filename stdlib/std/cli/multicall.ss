;; A program whose first argument names one of its entry points.
(import :std/error (prefix-in (only-in ./getopt getopt) make-) (except-in ./getopt getopt)
        ./print-exit ./shell)
(export current-program current-program-string entry-points (struct-out entry-point)
        entry-points-getopt-spec register-entry-point define-entry-point multicall-default
        set-default-entry-point! help meta version call-entry-point/internal call-entry-point
        define-multicall-main)

;; The names of the program and of the commands that led here, the latest first.
(def current-program (make-parameter []))

;; The program and its commands, as they were typed.
(def (current-program-string (program (current-program)))
  (string-join (map as-string (reverse (if (list? program) program [program]))) #\space))

;; A command of the program.
(defstruct entry-point (name function help getopt) transparent: #t)

(def (sorted-names table) (list-sort string<? (map as-string (hash-keys table))))

;; The entry points, as commands for `getopt`.
(def (entry-points-getopt-spec (table entry-points))
  (map (lambda (name)
         (with ((entry-point name _ help description) (hash-ref table (make-symbol name)))
           (apply command name help: help (->getopt-spec description))))
       (sorted-names table)))

(def (program-name) (if (null? (current-program)) (command-name) (current-program-string)))

;; Prints the help of the program, or of one command.
(def (help (topic #f))
  (getopt-display-help-topic (apply make-getopt (entry-points-getopt-spec)) topic (program-name)))

;; Prints the commands, for a shell to complete.
(def (meta) (displayln (string-join (sorted-names entry-points) #\space)))

;; Prints the version of the top layer, of all, or of one.
(def (version all?: (all? #f) layer: (layer #f))
  (display-build-manifest (cond (all? (build-manifest))
                                (layer (build-manifest/layer layer))
                                (else (build-manifest/head))))
  (newline))

;; The table of the commands, by name.
(def entry-points
  (hash (help (entry-point 'help help "Print help about available commands"
                           [(optional-argument 'command help: "the command to explain")]))
        (meta (entry-point 'meta meta "Print meta-information for completion purposes" []))
        (version (entry-point 'version version "Print software version"
                              [(flag 'all? "-a" "--all" help: "also show all components")
                               (option 'layer "-l" "--layer" help: "show this component")]))))

;; Makes a procedure a command of the program.
(def (register-entry-point (function : :procedure) id: (id #f) name: (name #f) help: (help #f)
                           getopt: (description #f))
  (let (name (make-symbol (or name (list->string (filter easy-shell-character?
                                                         (string->list (as-string id)))))))
    (hash-put! entry-points name (entry-point name function help description))))

;; Defines a procedure, and registers it with these options of `register-entry-point`.
(defrule (define-entry-point (id . parameters) (option ...) body ...)
  (begin (def (id . parameters) body ...)
         (register-entry-point id id: 'id option ...)))

;; The entry point that runs without arguments.
(def multicall-default 'help)
;; Names the entry point that runs without arguments.
(def (set-default-entry-point! name) (set! multicall-default name))

;; Calls the entry point of that name on the words.
(def (call-entry-point/internal name (words : :list))
  (match (hash-get entry-points (make-symbol name))
    (#f (raise-bad-argument call-entry-point "a command that `help` lists" name))
    ((entry-point _ function _ #f) (apply function words))
    ((entry-point _ function _ description)
     (call-with-processed-command-line description words function))))

;; Prints the results of the entry point, and exits.
(def (call-entry-point . words)
  (begin-print-exit
   (if (null? words)
     (call-entry-point/internal multicall-default [])
     (call-entry-point/internal (car words) (cdr words)))))

;; Defines and exports a `main` that calls the entry point which its first word names.
(defrules define-multicall-main ()
  ((here) (here here))
  ((_ context)
   (with-id ((name context "main"))
     (export name)
     (def name call-entry-point))))
