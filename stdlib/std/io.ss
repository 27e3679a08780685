;; Readers and writers of bytes and text, on files, sockets, ports and memory.
(import ./io/interface ./io/api (only-in ./time/timeout timeout?))
(export (import: ./io/interface ./io/api) timeout?)
