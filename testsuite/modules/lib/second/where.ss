(export where)
(def where 'second)
