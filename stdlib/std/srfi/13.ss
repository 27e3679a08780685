;; SRFI 13: strings. The prelude's own procedures serve where they agree with it.
(import ./13/building ./13/comparing ./13/searching)
(export (import: ./13/building ./13/comparing ./13/searching)
        string-prefix-length string-prefix-length-ci string-suffix-length string-suffix-length-ci
        string-prefix? string-prefix-ci? string-suffix? string-suffix-ci?
        string-contains string-contains-ci string-copy! string-concatenate
        (rename: string-concatenate string-concatenate/shared)
        (rename: string-append string-append/shared) (rename: string-empty? string-null?))
