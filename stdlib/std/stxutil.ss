;; Making names in macros.
(import ./format)
(export format-id (rename: display-as-string displayify) (rename: as-string stringify)
        (rename: make-symbol symbolify) (rename: stx-identifier identifierify))

;; The identifier that `format` spells, as if written where `context` was.
(def (format-id context (text : :string) . arguments)
  (stx-identifier context (apply format text (map syntax->datum arguments))))
