;; SXML: querying it, and writing it as XML or HTML.
(import ./sxml/print ./sxml/sxml-inf ./sxml/sxpath)
(export (import: ./sxml/print ./sxml/sxml-inf ./sxml/sxpath))
