;; Looping over the generators of SRFI 158.
(import :std/iter/protocol)
(export in-generator)

;; The items of a generator.
(def (in-generator (next : :procedure)) (until-eof next (cut <>)))
