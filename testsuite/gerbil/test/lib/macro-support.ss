(export decorate)

(def (decorate n) ['sum n])
