;; :std/struct/queue, under its path and names in Gerbil 0.18.
(import :std/struct/queue)
(export (rename: Queue queue) (rename: make-Queue make-queue) (rename: Queue? queue?)
        (rename: Queue-length queue-length)
        queue-empty? non-empty-queue? enqueue! enqueue-front! dequeue! queue-peek queue->list)
