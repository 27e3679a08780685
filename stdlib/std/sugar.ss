;; Macros that the prelude does not have.
(export ignore-errors
        (import: ./sugar/binding ./sugar/chain ./sugar/methods ./sugar/checks)
        (import: ./sugar/identifiers))
