;; The end of a build whose errors have been printed.
;; For the library's own use.
(import (only-in :std/error deferror-class))
(export BuildFailure build-failure?)

(deferror-class BuildFailure () build-failure?)
