;; Network addresses as objects, with their text and the lookup of names.
(import ./parser ./resolver ./stringer ./types)
(export (except-out (import: ./parser ./resolver ./stringer ./types)
                    resolve-all address->plain plain->address))
