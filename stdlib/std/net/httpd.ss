(import ./httpd/api)
(export (import: ./httpd/api))
