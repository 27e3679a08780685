;; Readers that end after so many bytes or characters of another.
(import ./buffers/limited)
(export (rename: limit-reader delimited-reader)
        (rename: limit-string-reader delimited-string-reader))
