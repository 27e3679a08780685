(import :std/types)
(export small?)
(sig small? (-> (or string (where integer small?)) boolean))
(def (small? x) #t)
