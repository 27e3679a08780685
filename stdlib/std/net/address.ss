;; Network addresses: as pairs of a host and a port, and as objects.
(import ./address/api ./address/ip)
(export (except-out (import: ./address/api ./address/ip) host-and-port port-number?))
