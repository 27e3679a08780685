(export where)
(def where 'home)
