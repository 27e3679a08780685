(export name right)
(def name 'right)
(def right 2)
