(export coin)
(def coin 'wrong)
