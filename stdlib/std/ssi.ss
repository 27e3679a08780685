;; The prelude of a `.ssi` file, which names the definitions of a file of Gambit's Scheme.
(export begin module import export defalias load-module quote defruntime)

;; Binds names to what the Gambit files define in this module's namespace.
(defrule (defruntime name ...) (extern name ...))
