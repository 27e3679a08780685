;; The expander's procedures. The prelude has them too, at every phase.
(export (import: ./core/macros)
        AST? identifier? stx-e stx-list? stx-length stx-source syntax->datum read-syntax-from-file
        bound-identifier=? free-identifier=? syntax-local-introduce syntax-error?
        syntax syntax-case syntax-rules quote-syntax
        current-expander-phi current-expander-compiling? current-expander-context
        expander-context? expander-context-id top-context? module-context? make-top-context
        import-module eval-module)
