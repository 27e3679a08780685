;; The tools of the prompt. They are in the prelude too.
(export reload reload! enter! @expand @expand1 macro-expand macro-expand1)
