;; Making names in macros.
(import (only-in :jird/gerbil %existing-name) ./format)
(export format-id maybe-make-symbol maybe-make-keyword
        (rename: display-as-string displayify) (rename: as-string stringify)
        (rename: make-symbol symbolify) (rename: stx-identifier identifierify))

;; The identifier that `format` spells, as if written where `context` was.
(def (format-id context (text : :string) . arguments)
  (stx-identifier context (apply format text (map syntax->datum arguments))))

;; Joins the parts, and gives the symbol so spelled if one is in use, or else the string.
(def (maybe-make-symbol . parts) (existing-name (apply as-string parts) #f))

;; Joins the parts, and gives the keyword so spelled if one is in use, or else the string.
(def (maybe-make-keyword . parts) (existing-name (apply as-string parts) #t))

(def (existing-name text keyword?) (or (%existing-name text keyword?) text))
