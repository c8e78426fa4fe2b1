// RUN: opt --allow-unregistered-dialect --one-shot-bufferize=bufferize-function-boundaries --verify-diagnostics
func.func @jump(%t: tensor<4xi8>) -> tensor<4xi8> {
  // expected-error @+1 {{branches in an unknown way}}
  "other.jump"(%t)[^next] : (tensor<4xi8>) -> ()
^next(%u: tensor<4xi8>):
  return %u : tensor<4xi8>
}
