;; XML as SXML: reading, querying and writing.
(import ./sxml/sxml-inf ./sxml/sxpath ./sxml/xml)
(export (import: ./sxml/sxml-inf ./sxml/sxpath ./sxml/xml))
