// RUN: opt --arith-expand=include-bf16

// No constant has a dynamic shape, so only the expansion that needs none applies.
func.func @f(%n: tensor<?xi8>, %m: tensor<?xi8>, %x: tensor<?xbf16>) -> (tensor<?xi8>, tensor<?xf32>) {
  %quotient = arith.ceildivsi %n, %m : tensor<?xi8>
  %larger = arith.maxsi %quotient, %m : tensor<?xi8>
  %wide = arith.extf %x : tensor<?xbf16> to tensor<?xf32>
  return %larger, %wide : tensor<?xi8>, tensor<?xf32>
}

// OUTPUT:
module {
  func.func @f(%arg0: tensor<?xi8>, %arg1: tensor<?xi8>, %arg2: tensor<?xbf16>) -> (tensor<?xi8>, tensor<?xf32>) {
    %0 = arith.ceildivsi %arg0, %arg1 : tensor<?xi8>
    %1 = arith.cmpi sgt, %0, %arg1 : tensor<?xi8>
    %2 = arith.select %1, %0, %arg1 : tensor<?xi1>, tensor<?xi8>
    %3 = arith.extf %arg2 : tensor<?xbf16> to tensor<?xf32>
    return %2, %3 : tensor<?xi8>, tensor<?xf32>
  }
}
