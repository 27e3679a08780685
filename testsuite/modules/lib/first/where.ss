(export where)
(def where 'first)
