;; The name of this host.
(export (rename: host-name hostname))
