(export side)
(def side (cond-expand (netbsd "netbsd") (else "host")))
