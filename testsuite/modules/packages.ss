;; A module runs once, however it is named. `./x` follows the id, not the file.
;; RUN: GERBIL_LOADPATH=lib/shop jird run --interpret %s
;; RUN: jird run -I lib/shop %s
(import "lib/show" "lib/shop/stock.ss" :acme/shop/stock ./lib/shop/till/cash
        (prefix-in "lib/elsewhere/moved" moved-))
(show (count!) (pay) moved-coin)
(show acme/shop/stock#count moved-space#secret)
;; CHECK: stock runs
;; CHECK-NEXT: (1 (penny 2) penny)
;; CHECK-NEXT: (2 kept)
