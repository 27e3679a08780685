;; The actors of Gerbil 0.19.
(export (import: ./message ./host ./state ./interaction ./proto))
