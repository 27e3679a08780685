(export side)
(def side (cond-expand (netbsd "netbsd") (else "host")))
(cond-expand (netbsd (export only-on-netbsd) (def only-on-netbsd 1)) (else))
