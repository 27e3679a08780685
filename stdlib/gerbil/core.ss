;; The prelude. Of two modules with one name, the later counts.
prelude: :jird/gerbil
(export (except-out (%public-out (import: ./core/base))
                    define-open-coded define-record-type delay-force guard include-ci
                    raise-continuable)
        (%public-out (import: ./core/procedures ./core/data ./core/sugar ./core/mop ./core/macros
                              ./core/eval)))
