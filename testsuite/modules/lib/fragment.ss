(def included [key: (this-source-file)])
(export included)
