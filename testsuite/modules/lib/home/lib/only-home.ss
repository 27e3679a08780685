(export only-home)
(def only-home 'home)
