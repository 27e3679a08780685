;; Calls of C. `(begin-ffi (name ...) form ...)` is a `begin-foreign` that defines these names.
(import (only-in :jird/gerbil %begin-ffi))
(export (rename: %begin-ffi begin-ffi))
