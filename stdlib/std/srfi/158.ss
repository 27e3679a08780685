;; SRFI 158: generators, which are thunks that end by giving #!eof, and accumulators.
(import ./158/consumers)
(export (except-out (import: ./158/consumers) side-by-side) (import: ./158/generators))
