;; Writes pregexp's tree in the syntax of the engine, whose own notions of case, of lines and of
;; classes are not used.
;; For the library's own use.
(import ./parser)
(export translate)

;; No character above this has another case.
(def last-cased-code #x1E943)

;; The text has no character whose code is above `limit`.
(def (translate tree (limit : :fixnum))
  (def port (open-output-string))
  (def (put . parts) (for-each (cut display <> port) parts))
  (def (reject part) (error "invalid part of a regular expression:" part))

  (def (put-code code)
    (if (or (> code 127) (char-alphabetic? (integer->char code)))
      (write-char (integer->char code) port)
      (put "\\x{" (number->string code 16) "}")))

  ;; The members of a set are the names of classes, and pairs of a first and a last code.
  (def (range low high folds?)
    (def (other-cases code members)
      (def (add other members)
        (let (other (char->integer other))
          (if (or (<= low other high) (> other limit)) members (cons (cons other other) members))))
      (if (<= #xD800 code #xDFFF)
        members
        (let (c (integer->char code))
          (add (char-upcase c) (add (char-downcase c) (add (char-foldcase c) members))))))
    (do ((code low (+ code 1))
         (members (if (<= low (min high limit)) [(cons low (min high limit))] [])
                  (other-cases code members)))
        ((or (not folds?) (> code (min high last-cased-code))) members)))

  (def (class-name name folds?)
    (unless (memq name class-names) (reject name))
    (string-copy (symbol->string (if (and folds? (memq name '(:lower :upper))) ':alpha name)) 1))

  (def (members-of part folds?)
    (match part
      ((? char?) (range (char->integer part) (char->integer part) folds?))
      ([':char-range low high] (range (char->integer low) (char->integer high) folds?))
      ([':one-of-chars . parts] (concatenate (map (cut members-of <> folds?) parts)))
      ([':neg-char name] [(string-append "not" (class-name name folds?))])
      (else [(class-name part folds?)])))

  (def (put-set members negated?)
    (match members
      ([[(? (lambda (_) (not negated?)) low) . (eqv? low)]] (put-code low))
      (else (put (if negated? "[^" "["))
            (for-each (match <>
                        ([low . high] (put-code low) (when (< low high) (put "-") (put-code high)))
                        (name (put "[:" name ":]")))
                      (if (null? members) ["none"] members))
            (put "]"))))

  ;; Needless groups slow the engine down, so alternatives go bare where something encloses them.
  (def (put-enclosed tree folds?)
    (match tree
      ([':or first . rest]
       (put-tree first folds?)
       (for-each (lambda (part) (put "|") (put-tree part folds?)) rest))
      (else (put-tree tree folds?))))

  (def (put-group opening body folds?)
    (put opening)
    (put-enclosed body folds?)
    (put ")"))

  (def (is-one-item? tree)
    (if (pair? tree)
      (memq (car tree) '(:sub :one-of-chars :neg-char :char-range))
      (or (char? tree) (eq? tree ':any) (memq tree class-names))))

  ;; The engine looks behind by a fixed length, so each alternative gets an assertion of its own.
  (def (put-lookbehind opening joining body folds?)
    (match body
      ([':or _ _ . _] (put-tree (cons joining (map (cut list opening <>) (cdr body))) folds?))
      (else (put-group (if (eq? opening ':lookbehind) "(?<=" "(?<!") body folds?))))

  (def (put-tree tree folds?)
    (def (group opening body) (put-group opening body folds?))
    (match tree
      (':bos (put "\\G"))
      (':eos (put "\\z"))
      (':wbdry (put "\\b"))
      (':not-wbdry (put "(?!\\b)"))
      (':empty (void))
      (':any (put "[^\\n]"))
      ([':seq . parts] (for-each (cut put-tree <> folds?) parts))
      ([':or only] (put-tree only folds?))
      ([':or _ . _] (group "(?:" tree))
      ([':sub body] (group "(" body))
      ([':lookahead body] (group "(?=" body))
      ([':neg-lookahead body] (group "(?!" body))
      ([':no-backtrack body] (group "(?>" body))
      ([':lookbehind body] (put-lookbehind ':lookbehind ':or body folds?))
      ([':neg-lookbehind body] (put-lookbehind ':neg-lookbehind ':seq body folds?))
      ([':case-sensitive body] (put-tree body #f))
      ([':case-insensitive body] (put-tree body #t))
      ;; A group that took no part matches the empty string.
      ([':backref (? fixnum? n)] (put "(?(" n ")" (if folds? "(?i:" "(?:") "\\g{" n "}))"))
      ([':between lazy? (? fixnum? low) (? (or not fixnum?) high) body]
       (if (is-one-item? body) (put-tree body folds?) (group "(?:" body))
       (put "{" low "," (or high "") (if lazy? "}?" "}")))
      ([':neg-char part] (put-set (members-of part folds?) #t))
      ([':none-of-chars . parts] (put-tree [':neg-char [':one-of-chars . parts]] folds?))
      (else (put-set (members-of tree folds?) #f))))

  ;; The engine makes the whole match the first group.
  (put-enclosed (match tree ([':sub body] body) (else tree)) #f)
  (get-output-string port))
