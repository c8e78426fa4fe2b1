// RUN: opt --run-reproducer
func.func private @unused()
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(symbol-dce)",
      verify_each: true
    }
  }
#-}
// OUTPUT:
module {
}
