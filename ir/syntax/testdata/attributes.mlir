// RUN: opt --allow-unregistered-dialect
"x.op"() {
  numbers = [1, 255 : i8, 255 : ui8, 0x7FC00000 : f32, 0.1, 1.0e-7 : f16, 340282366920938463463374607431768211455 : ui128],
  dense = [dense<[[1, 1], [1, 1]]> : tensor<2x2xi4>, dense<"0x0100FFFF"> : vector<2xi16>, dense<(1.0, 2.0)> : tensor<complex<f32>>],
  other = [sparse<[[0, 1]], [5]> : tensor<2x2xi32>, array<i1: true>, @a::@"b c", "tab\t", distinct[7]<>, #y.z<[{}]>],
  blob = dense_resource<weights> : tensor<1xi8>,
  map = affine_map<(i)[n] -> (2 + i - n * 3 + i)>,
  types = (memref<?x4xf32, strided<[4, 1], offset: ?>, 1>, vector<[4]xbf16>) -> tuple<none, tensor<*xindex>>
} : () -> ()
{-# dialect_resources: { builtin: { weights: "0x010000002A" } } #-}
// OUTPUT:
#map = affine_map<(d0)[s0] -> (d0 - s0 * 3 + d0 + 2)>
module {
  "x.op"() {blob = dense_resource<weights> : tensor<1xi8>, dense = [dense<1> : tensor<2x2xi4>, dense<[1, -1]> : vector<2xi16>, dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>], map = #map, numbers = [1, -1 : i8, 255 : ui8, 0x7FC00000 : f32, 1.000000e-01, 1.192090e-07 : f16, 340282366920938463463374607431768211455 : ui128], other = [sparse<[[0, 1]], 5> : tensor<2x2xi32>, array<i1: true>, @a::@"b c", "tab\09", distinct[0]<>, #y.z<[{}]>], types = (memref<?x4xf32, strided<[4, 1], offset: ?>, 1>, vector<[4]xbf16>) -> tuple<none, tensor<*xindex>>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x010000002A"
    }
  }
#-}
