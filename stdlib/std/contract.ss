;; Gerbil's path to the part of the prelude that is about contracts.
(export using maybe list-of? in-range? in-range-inclusive? nonnegative-fixnum?
        with-class with-interface with-contract)
