(import ./side)
(export (import: ./side))
