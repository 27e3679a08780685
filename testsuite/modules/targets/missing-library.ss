;; RUN: jird check --target aarch64-linux-musl %s
;; STATUS: 1
(import :std/net/request :std/db/sqlite)
;; CHECK: missing-library.ss:3:26: error: :std/db/sqlite needs SQLite, which jird does not have for aarch64-linux-musl
;; CHECK: --sysroot
