// title: Conversion, one dialect at a time
// look: Casts bridge the types until every dialect is converted, and then cancel in pairs.
// pass: --convert-arith-to-llvm
// pass: --finalize-memref-to-llvm
// pass: --convert-func-to-llvm
// pass: --reconcile-unrealized-casts
// step: convert-arith-to-llvm

func.func @after(%m: memref<?xf32>, %i: index)
    -> f32 {
  %one = arith.constant 1 : index
  %j = arith.addi %i, %one : index
  %x = memref.load %m[%j] : memref<?xf32>
  return %x : f32
}
