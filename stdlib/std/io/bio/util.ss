;; The methods that every buffered reader and writer has, and the forms that add more.
(import ../buffers/extensions ./reader ./text-reader ./writer)
(export defreader-ext defreader-ext* defwriter-ext defwriter-ext*
        (except-out (import: ./reader ./text-reader ./writer) read-some-chars!))
