(export nested shouted)
(include "nested.scm")
(include-ci "shouted.scm")
