(export #t)
