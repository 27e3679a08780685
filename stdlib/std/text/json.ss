;; JSON. An object is a hash table, an array a list, and null is void.
(import ./json/classes ./json/options ./json/reading ./json/writing)
(export (import: ./json/classes ./json/options ./json/reading ./json/writing))
