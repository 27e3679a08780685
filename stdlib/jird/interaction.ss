;; The prelude of an interactive top level in R7RS.
prelude: :jird/gerbil
(export (import: :scheme/r7rs :scheme/base :scheme/case-lambda :scheme/char :scheme/complex
                 :scheme/cxr :scheme/file :scheme/inexact :scheme/lazy
                 :scheme/process-context :scheme/read :scheme/time :scheme/write))
