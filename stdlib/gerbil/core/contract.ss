;; Gerbil's path to the part of the prelude that is about contracts.
(export Maybe : :? :- ::- :~ := using deftype interface defstruct defclass defmethod
        def/c lambda/c case-lambda/c maybe list-of? in-range? in-range-inclusive?
        with-class with-interface with-contract contract-violation! check-nil! defmutable
        defmutable*)
