// RUN: opt --linalg-pad --remarks-filter=. --split-input-file --verify-diagnostics
func.func @f(%t: tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>> {
  // expected-remark @+1 {{can't pad: its elements are not numbers}}
  %0 = linalg.copy ins(%t : tensor<8xcomplex<f32>>) outs(%t : tensor<8xcomplex<f32>>) -> tensor<8xcomplex<f32>>
  return %0 : tensor<8xcomplex<f32>>
}

// -----

func.func @f(%t: tensor<7xi32>) -> tensor<7xi32> {
  // expected-remark @+1 {{can't pad: 'arith.divsi' might trap or have an effect on the padding}}
  %0 = linalg.div ins(%t, %t : tensor<7xi32>, tensor<7xi32>) outs(%t : tensor<7xi32>) -> tensor<7xi32>
  return %0 : tensor<7xi32>
}

// -----

func.func @f(%t: tensor<7xf32>, %start: tensor<f32>) -> tensor<f32> {
  // expected-remark @+1 {{can't pad: zeros would change a reduction that is not a sum of products}}
  %0 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>,
                       affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%t : tensor<7xf32>) outs(%start : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %1 = arith.subf %in, %out : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}
