(export coin)
(def coin 'penny)
