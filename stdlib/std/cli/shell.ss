;; Text for a POSIX shell.
(import ../text/char-set)
(export easy-shell-character? needs-shell-escape? escape-shell-token escape-shell-tokens ->envvar)

;; Whether no shell gives it a meaning.
(def (easy-shell-character? c)
  (and (char? c) (or (char-ascii-alphanumeric? c) (string-index "%+,-./:=@_" c)) #t))

;; Whether it is empty, or has a character that a shell might give a meaning.
(def (needs-shell-escape? (token : :string))
  (or (string-empty? token) (not (andmap easy-shell-character? (string->list token)))))

;; A word that a shell reads as the token.
(def (escape-shell-token (token : :string)) => :string
  (def (escaped c) (if (string-index "$`\\\"" c) (string #\\ c) (string c)))
  (if (needs-shell-escape? token)
    (string-append "\"" (string-concatenate (map escaped (string->list token))) "\"")
    token))

;; A line that a shell reads as the tokens.
(def (escape-shell-tokens (tokens : :list)) => :string
  (string-join (map escape-shell-token tokens) #\space))

;; The parts, joined and in upper case, with an underscore for each run of other characters.
(def (->envvar . parts) => :string
  (def (add c later)
    (cond ((char-ascii-alphanumeric? c) (cons (char-upcase c) later))
          ((and (pair? later) (eq? (car later) #\_)) later)
          (else (cons #\_ later))))
  (list->string (foldr add [] (string->list (apply as-string parts)))))
