// RUN: opt --linalg-vectorize --remarks-filter=. --split-input-file --verify-diagnostics
func.func @f(%t: tensor<?xf32>, %x: f32) -> tensor<?xf32> {
  // expected-remark @+1 {{loop d0 may have more than 64 trips; tile the op first}}
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
