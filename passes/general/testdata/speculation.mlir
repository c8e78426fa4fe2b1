// RUN: opt --loop-invariant-code-motion --affine-loop-invariant-code-motion

// What may fault leaves only a loop that is sure to run it.

func.func @may_not_run(%n: index, %x: index, %t: tensor<8xi32>, %u: tensor<?xi32>, %m: memref<8xi32>, %p: i32) {
  affine.for %i = 0 to %n {
    %quotient = affine.apply affine_map<()[s] -> (9 floordiv s)>()[%x]
    %least = affine.min affine_map<()[s] -> (9 mod s, 4)>()[%x]
    %digits:2 = affine.delinearize_index %n into (%x) : index, index
    %slice = tensor.extract_slice %t[%x] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %view = memref.subview %m[%x] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %read = vector.transfer_read %t[%x], %p {in_bounds = [true]} : tensor<8xi32>, vector<2xi32>
    %empty = tensor.empty(%x) : tensor<?xi32>
    %claimed = tensor.cast %u : tensor<?xi32> to tensor<8xi32>
    %aligned = memref.assume_alignment %m, 64 : memref<8xi32>
    %power = math.ipowi %p, %p : i32
    affine.if affine_set<()[s] : (9 floordiv s >= 0)>()[%x] {
    }
    %safe_quotient = affine.apply affine_map<()[s] -> (s floordiv 9)>()[%x]
    %safe_slice = tensor.extract_slice %t[6] [2] [1] : tensor<8xi32> to tensor<2xi32>
  }
  return
}

func.func @runs(%x: index, %t: tensor<8xi32>, %fits: i1) {
  affine.for %i = 0 to 4 {
    %first = tensor.extract_slice %t[%x] [2] [1] : tensor<8xi32> to tensor<2xi32>
    cf.assert %fits, "three elements do not fit"
    %guarded = tensor.extract_slice %t[%x] [3] [1] : tensor<8xi32> to tensor<3xi32>
  }
  return
}

// OUTPUT:
#map = affine_map<()[s0] -> (s0 floordiv 9)>
#map1 = affine_map<()[s0] -> (9 floordiv s0)>
#map2 = affine_map<()[s0] -> (9 mod s0, 4)>
#set = affine_set<()[s0] : (9 floordiv s0 >= 0)>
module {
  func.func @may_not_run(%arg0: index, %arg1: index, %arg2: tensor<8xi32>, %arg3: tensor<?xi32>, %arg4: memref<8xi32>, %arg5: i32) {
    %0 = affine.apply #map()[%arg1]
    %extracted_slice = tensor.extract_slice %arg2[6] [2] [1] : tensor<8xi32> to tensor<2xi32>
    affine.for %arg6 = 0 to %arg0 {
      %1 = affine.apply #map1()[%arg1]
      %2 = affine.min #map2()[%arg1]
      %3:2 = affine.delinearize_index %arg0 into (%arg1) : index, index
      %extracted_slice_0 = tensor.extract_slice %arg2[%arg1] [2] [1] : tensor<8xi32> to tensor<2xi32>
      %subview = memref.subview %arg4[%arg1] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
      %4 = vector.transfer_read %arg2[%arg1], %arg5 {in_bounds = [true]} : tensor<8xi32>, vector<2xi32>
      %5 = tensor.empty(%arg1) : tensor<?xi32>
      %cast = tensor.cast %arg3 : tensor<?xi32> to tensor<8xi32>
      %assume_align = memref.assume_alignment %arg4, 64 : memref<8xi32>
      %6 = math.ipowi %arg5, %arg5 : i32
      affine.if #set()[%arg1] {
      }
    }
    return
  }
  func.func @runs(%arg0: index, %arg1: tensor<8xi32>, %arg2: i1) {
    %extracted_slice = tensor.extract_slice %arg1[%arg0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    affine.for %arg3 = 0 to 4 {
      cf.assert %arg2, "three elements do not fit"
      %extracted_slice_0 = tensor.extract_slice %arg1[%arg0] [3] [1] : tensor<8xi32> to tensor<3xi32>
    }
    return
  }
}
