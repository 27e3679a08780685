;; The prelude: what every `.ss` file has without an import. Of two modules below with one name, the
;; later counts.
prelude: :jird/gerbil
(export (except-out (%public-out (import: ./core/base))
                    define-open-coded define-record-type delay-force guard include-ci
                    raise-continuable)
        (rename: def def/c) (rename: lambda lambda/c) (rename: case-lambda case-lambda/c)
        (%public-out (import: ./core/procedures ./core/data ./core/sugar ./core/mop ./core/macros
                              ./core/eval)))
