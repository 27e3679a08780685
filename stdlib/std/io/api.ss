;; All of :std/io but its interfaces.
(import ./bio/api ./strio/api ./socket/api ./delimited ./file ./port ./tempfile ./util)
(export (import: ./bio/api ./strio/api ./socket/api ./delimited ./file ./port ./tempfile ./util))
