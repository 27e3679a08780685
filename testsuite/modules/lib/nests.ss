(export inner)
(module inner
  (export deep)
  (def deep 'deep))
