;; The description of a command line.
;; For the library's own use.
(import :std/error)
(export #t)

(defstruct Item (key help))
;; One that takes no value is a flag.
(defstruct (Option Item) (names convert default) final: #t)
;; The kind is `required`, `optional` or `rest`.
(defstruct (Argument Item) (kind convert default) final: #t)

;; The description of a command line, which `getopt` makes.
(defstruct Parser (help options arguments commands) final: #t)
(defstruct (Command Item) (parser) final: #t)

;; `parser` is the Parser or the Command that refused the arguments.
(deferror-class GetOptError (parser) getopt-error?)

(def (names-of short long)
  (let (names (filter identity [short long]))
    (check-argument (and (pair? names) (andmap string? names)) "a name for the option" names)
    names))

;; An option without a value, such as `-v` or `--verbose`.
(def (flag key short (long #f) help: (help #f)) (Option key help (names-of short long) #f #f))

;; An option with a value, which `value:` converts from a string.
(def (option key short (long #f) help: (help #f) value: (convert : :procedure := identity)
             default: (default #f))
  (Option key help (names-of short long) convert default))

;; A word that must be given.
(def (argument key help: (help #f) value: (convert : :procedure := identity))
  (Argument key help 'required convert #f))

;; A word that may be given.
(def (optional-argument key help: (help #f) value: (convert : :procedure := identity)
                        default: (default #f))
  (Argument key help 'optional convert default))

;; All the remaining words, as a list.
(def (rest-arguments key help: (help #f) value: (convert : :procedure := identity))
  (Argument key help 'rest convert #f))

(def (check-order arguments)
  (when (and (pair? arguments) (pair? (cdr arguments)))
    (let ((kind (Argument-kind (car arguments))) (next (cadr arguments)))
      (when (or (eq? kind 'rest) (and (eq? kind 'optional) (eq? (Argument-kind next) 'required)))
        (raise-bad-argument getopt "required arguments, then optional ones, then the rest"
                            (Item-key next))))
    (check-order (cdr arguments))))

;; A parser for these options, and arguments or commands.
(def (getopt help: (help #f) . items)
  (for-each (lambda (item) (check-argument (Item? item) "an option, an argument or a command" item))
            items)
  (let ((arguments (filter Argument? items)) (commands (filter Command? items)))
    (check-order arguments)
    (when (and (pair? arguments) (pair? commands))
      (raise-bad-argument getopt "arguments or commands, but not both" (map Item-key items)))
    (Parser help (filter Option? items) arguments commands)))

;; A command, with options and arguments of its own.
(def (command key help: (help #f) . items)
  (check-argument (not (ormap Command? items)) "a command without commands of its own" key)
  (Command key help (apply getopt help: help items)))

(def (find-command (parser : Parser) name)
  (find (lambda (command) (equal? (as-string (Item-key command)) (as-string name)))
        parser.commands))
