(import ./side)
(export side)
