// RUN: opt --allow-unregistered-dialect --remove-dead-values
// An unknown op that ends a block may be its terminator, even in a function that nobody calls.
func.func private @idle(%x: f32) {
  %dead = arith.addf %x, %x : f32
  "other.leave"() : () -> ()
}
// OUTPUT:
module {
  func.func private @idle() {
    "other.leave"() : () -> ()
  }
}
