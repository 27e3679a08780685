;; Parses a command line: options first, and then the arguments or a command.
;; For the library's own use.
(import ./specification)
(export getopt-parse)

(def (refuse owner message . irritants)
  (raise (GetOptError message where: 'getopt irritants: irritants parser: owner)))

(def (find-option (parser : Parser) name)
  (find (lambda (option) (member name (Option-names option))) parser.options))

;; Returns the words that follow the options.
(def (parse-options! table (parser : Parser) owner words)
  (def (put! (option : Option) text rest)
    (hash-put! table option.key (if option.convert (option.convert text) #t))
    (next rest))
  (def (next words)
    (match words
      (["--" . rest] rest)
      ([(? (lambda (word) (and (string-prefix? "-" word) (> (string-length word) 1))) word) . rest]
       (let* ((option (find-option parser word))
              (equals (and (not option) (string-prefix? "--" word) (string-index word #\=)))
              (joined (and equals (find-option parser (substring word 0 equals)))))
         (cond ((and joined (Option-convert joined))
                (put! joined (string-copy word (+ equals 1)) rest))
               ((not option) (refuse owner "Unknown option" word))
               ((not (Option-convert option)) (put! option #f rest))
               ((null? rest) (refuse owner "Missing value for option" word))
               (else (put! option (car rest) (cdr rest))))))
      (else words)))
  (begin0 (next words)
    (for-each (lambda ((option : Option))
                (when (and option.convert (not (hash-key? table option.key)))
                  (hash-put! table option.key option.default)))
              parser.options)))

(def (parse-arguments! table arguments owner words)
  (match arguments
    ([] (unless (null? words) (apply refuse owner "Unexpected arguments" words)))
    ([(Argument key _ kind convert default) . later]
     (hash-put! table key
                (cond ((eq? kind 'rest) (map convert words))
                      ((pair? words) (convert (car words)))
                      ((eq? kind 'optional) default)
                      (else (refuse owner "Missing argument" key))))
     (parse-arguments! table later owner (if (or (eq? kind 'rest) (null? words)) [] (cdr words))))))

;; Gives a table by key. A parser with commands gives the key of the chosen one before it.
(def (getopt-parse (parser : Parser) (words : :list))
  (let* ((table (make-hash-table-eq)) (words (parse-options! table parser parser words)))
    (cond ((null? parser.commands)
           (parse-arguments! table parser.arguments parser words)
           table)
          ((null? words) (refuse parser "Missing command"))
          ((find-command parser (car words))
           => (lambda ((command : Command))
                (parse-arguments! table (Parser-arguments command.parser) command
                                  (parse-options! table command.parser command (cdr words)))
                (values command.key table)))
          (else (refuse parser "Unknown command" (car words))))))
