;; Gerbil makes streams iterable here. In jird they always are.
(import (only-in ./41 stream-type))
(export in-stream)

;; The elements of a stream.
(def (in-stream (stream : stream-type)) {:iter stream})
