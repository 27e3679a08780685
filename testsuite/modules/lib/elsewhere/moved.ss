package: acme/shop/till
namespace: moved-space
(import ./coins)
(export coin)
(def secret 'kept)
