;; Another path of :std/misc/uuid.
(import :std/misc/uuid)
(export (import: :std/misc/uuid))
