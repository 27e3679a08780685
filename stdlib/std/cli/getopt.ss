;; Command lines with options, arguments and commands.
(import :std/error (only-in :std/generic defgeneric)
        ./getopt/help ./getopt/parsing ./getopt/specification)
(export getopt (rename: Parser? getopt?) (rename: Item? getopt-object?) getopt-error?
        flag option argument optional-argument rest-arguments command
        getopt-parse getopt-display-help getopt-display-help-topic call-with-getopt
        getopt-parse->function-arguments call-with-getopt-parse
        call-with-processed-command-line ->getopt-spec)

(def (help-command)
  (command 'help help: "display help; help <command> for command help"
           (optional-argument 'command value: string->symbol)))

;; Calls `proceed` on what `getopt-parse` gives, unless the words ask for help.
(def (call-with-getopt (proceed : :procedure) (words : :list) program: program help: (help #f)
                       exit-on-error: (exits? (exit-on-error?)) . items)
  (def has-commands? (ormap Command? items))
  (def parser
    (apply getopt help: help
           (if has-commands?
             [items ... (help-command)]
             [items ... (flag 'help "-h" "--help" help: "display help")])))
  (def (give-up failure)
    (cond ((not exits?) (raise failure))
          ((getopt-error? failure)
           (getopt-display-help failure program (current-error-port))
           (exit 1))
          (else (exit-with-error failure))))
  (def (parse) (with-catch give-up (lambda () (getopt-parse parser words))))
  (cond ((asks-only-for-help? words items) (getopt-display-help parser program))
        (has-commands?
         (let ((values key table) (parse))
           (if (eq? key 'help)
             (getopt-display-help-topic parser (hash-get table 'command) program)
             (proceed key table))))
        (else (let (table (parse))
                (if (hash-get table 'help) (getopt-display-help parser program) (proceed table))))))

;; Such words would otherwise be refused for lack of an argument or a command.
(def (asks-only-for-help? words items)
  (and (member words '(("-h") ("--help")))
       (not (ormap (lambda (item) (and (Option? item) (member (car words) (Option-names item))))
                   items))))

;; The positional arguments, which it removes from the table, and then the options as keywords.
(def (getopt-parse->function-arguments (parser : Parser) (table : :table))
  (def (take! (argument : Argument))
    (let (value (hash-get table argument.key))
      (hash-remove! table argument.key)
      (case argument.kind
        ((rest) (or value []))
        ((required) [value])
        (else (if value [value] [])))))
  (def (keyword-argument entry)
    (if (cdr entry) [(make-keyword (car entry)) (cdr entry)] []))
  (let (positional (concatenate (map take! parser.arguments)))
    (append positional (concatenate (map keyword-argument (hash->list table))))))

;; Applies `proceed` to what `getopt-parse->function-arguments` gives.
(def (call-with-getopt-parse (parser : Parser) (table : :table) (proceed : :procedure))
  (apply proceed (getopt-parse->function-arguments parser table)))

;; The items for `getopt` from a tree of them, from a count of arguments, or from #f for any words.
(defgeneric ->getopt-spec
  (lambda (description)
    (def (flat tree) (if (list? tree) (concatenate (map flat tree)) [tree]))
    (cond ((list? description) (flat description))
          ((not description) [(rest-arguments 'rest)])
          ((nonnegative-fixnum? description)
           (map (lambda (i) (argument (make-symbol "arg" i))) (iota description 1)))
          (else (raise-bad-argument ->getopt-spec "a list, a count or #f" description)))))

;; The processor is a parser, or what `->getopt-spec` takes.
(defgeneric call-with-processed-command-line
  (lambda (processor words proceed)
    (let (parser (if (Parser? processor) processor (apply getopt (->getopt-spec processor))))
      (call-with-getopt-parse parser (getopt-parse parser words) proceed))))
