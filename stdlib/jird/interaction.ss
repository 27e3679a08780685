;; The prelude of an interactive top level in R7RS.
prelude: :jird/gerbil
(export (import: :scheme/r7rs :scheme/base :scheme/case-lambda :scheme/char :scheme/complex
                 :scheme/cxr :scheme/eval :scheme/file :scheme/inexact :scheme/lazy :scheme/load
                 :scheme/process-context :scheme/r5rs :scheme/read :scheme/repl :scheme/time
                 :scheme/write))
