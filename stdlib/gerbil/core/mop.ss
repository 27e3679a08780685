;; Classes, methods and exceptions.
prelude: :gerbil/core/base
(export (import: ./classes ./class-making ./contracts ./exceptions ./failures ./instances ./methods
                 ./slots ./stack-traces ./system-classes))
