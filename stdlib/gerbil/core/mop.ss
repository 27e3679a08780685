;; Classes, methods, interfaces and exceptions.
prelude: :gerbil/core/base
(export (import: ./classes ./class-making ./contracts ./exceptions ./failures ./instances
                 ./interfaces ./methods ./slots ./stack-traces ./system-classes))
