(export name left)
(def name 'left)
(def left 1)
