(import ./ssl/api)
(export (import: ./ssl/api))
