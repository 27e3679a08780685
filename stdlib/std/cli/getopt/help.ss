;; Prints how a command line is used.
;; For the library's own use.
(import :std/error ./specification)
(export getopt-display-help getopt-display-help-topic)

(def (placeholder key) (as-string "<" key ">"))

(def (argument-usage (argument : Argument))
  (let (name (placeholder argument.key))
    (case argument.kind
      ((required) name)
      ((optional) (string-append "[" name "]"))
      (else (string-append "[" name " ...]")))))

(def (label-of (item : Item))
  (if (Option? item)
    (string-join (append (Option-names item) (if (Option-convert item) [(placeholder item.key)] []))
                 #\space)
    (as-string item.key)))

(def (default-of item)
  (cond ((Option? item) (Option-default item))
        (else (and (Argument? item) (Argument-default item)))))

(def (display-section title items port)
  (def (display-item item)
    (let ((label (label-of item)) (help (Item-help item)) (default (default-of item)))
      (print port: port " " label)
      (when (or help default)
        (print port: port (make-string (max (- 33 (string-length label)) 1) #\space) (or help "")))
      (when default
        (display (if help " [default: " "[default: ") port)
        (display default port)
        (display "]" port))
      (newline port)))
  (when (pair? items)
    (println port: port "\n" title ":")
    (for-each display-item items)))

(def (display-usage (parser : Parser) name options-word port)
  (println port: port "Usage: "
           (string-join [name (if (pair? parser.options) [options-word] []) ...
                         (if (pair? parser.commands) ["<command> command-arg ..."] []) ...
                         (map argument-usage parser.arguments) ...]
                        #\space)))

(def (display-parser (parser : Parser) program port)
  (when parser.help (println port: port program ": " parser.help "\n"))
  (display-usage parser program "[option ...]" port)
  (display-section "Options" parser.options port)
  (display-section "Arguments" parser.arguments port)
  (display-section "Commands" parser.commands port))

(def (display-command (command : Command) program port)
  (using (parser command.parser : Parser)
    (display-usage parser (as-string program " " command.key) "[command-option ...]" port)
    (when command.help (println port: port "       " command.help))
    (display-section "Command Options" parser.options port)
    (display-section "Arguments" parser.arguments port)))

;; The subject is a parser, a command, or the error that one of them raised.
(def (getopt-display-help subject program (port : :port := (current-output-port)))
  (cond ((Parser? subject) (display-parser subject (as-string program) port))
        ((Command? subject) (display-command subject program port))
        ((getopt-error? subject)
         (println port: port "Error: " (error-message subject)
                  (map (cut list " " <>) (error-irritants subject)) "\n")
         (getopt-display-help (GetOptError-parser subject) program port))
        (else (raise-bad-argument getopt-display-help "a parser, a command or their error"
                                  subject))))

;; The topic is the name of a command. Anything else gets the help of the whole parser.
(def (getopt-display-help-topic (parser : Parser) topic program
                                (port : :port := (current-output-port)))
  (getopt-display-help (or (and topic (find-command parser topic)) parser) program port))
