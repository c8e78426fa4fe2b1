// pattern: size-of-forall
//
// The threads change elements, but never the shape. Here nothing else needs the loop, so it goes.

func.func @size(%whole: tensor<?xf32>, %part: tensor<1xf32>) -> index {
  %c0 = arith.constant 0 : index
  %full = scf.forall (%i) in (4) shared_outs(%shared = %whole) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%i] [1] [1]
          : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %full, %c0 : tensor<?xf32>
  return %size : index
}

// OUTPUT:
func.func @size(%arg0: tensor<?xf32>, %arg1: tensor<1xf32>) -> index {
  %c0 = arith.constant 0 : index
  %dim = tensor.dim %arg0, %c0 : tensor<?xf32>
  return %dim : index
}

// -----
// pattern: forall-output-cast
//
// The cast moves to the result.

func.func @fill(%known: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<?xf32> {
  %vague = tensor.cast %known : tensor<4xf32> to tensor<?xf32>
  %full = scf.forall (%i) in (4) shared_outs(%shared = %vague) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%i] [1] [1]
          : tensor<1xf32> into tensor<?xf32>
    }
  }
  return %full : tensor<?xf32>
}

// OUTPUT:
func.func @fill(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) -> tensor<?xf32> {
  %0 = scf.forall (%arg2) in (4) shared_outs(%arg3 = %arg0) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[%arg2] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}

// -----
// pattern: forall-constant-controls
//
// They are then attributes, and only `%n` is left as an operand.

func.func @fill(%m: memref<?x4xindex>, %n: index) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.forall (%i, %j) = (0, 0) to (%n, %c4) step (1, %c2) {
    memref.store %i, %m[%i, %j] : memref<?x4xindex>
  }
  return
}

// OUTPUT:
func.func @fill(%arg0: memref<?x4xindex>, %arg1: index) {
  scf.forall (%arg2, %arg3) = (0, 0) to (%arg1, 4) step (1, 2) {
    memref.store %arg2, %arg0[%arg2, %arg3] : memref<?x4xindex>
  }
  return
}

// -----
// pattern: forall-idle-outputs
//
// The first tensor is only read, so its result is the tensor itself. The result of the third is unused, so the write to
// it goes.

func.func @copy(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>)
    -> (tensor<4xf32>, tensor<4xf32>) {
  %results:3 = scf.forall (%i) in (4)
      shared_outs(%read = %a, %written = %b, %unused = %c)
      -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
    %part = tensor.extract_slice %read[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %written[%i] [1] [1]
          : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %part into %unused[%i] [1] [1]
          : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %results#0, %results#1 : tensor<4xf32>, tensor<4xf32>
}

// OUTPUT:
func.func @copy(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = scf.forall (%arg3) in (4) shared_outs(%arg4 = %arg1) -> (tensor<4xf32>) {
    %extracted_slice = tensor.extract_slice %arg0[%arg3] [1] [1] : tensor<4xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %extracted_slice into %arg4[%arg3] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %arg0, %0 : tensor<4xf32>, tensor<4xf32>
}

// -----
// pattern: forall-trivial-dimensions
//
// A counter with one value is replaced by that value. If no dimension is left, the body stands by itself, and inserts
// its slice in the ordinary way.

func.func @one_row_and_none(%m: memref<1x4xindex>) {
  scf.forall (%i, %j) in (1, 4) {
    memref.store %j, %m[%i, %j] : memref<1x4xindex>
  }
  scf.forall (%i, %j) in (0, 4) {
    memref.store %i, %m[%i, %j] : memref<1x4xindex>
  }
  return
}

func.func @one_thread(%whole: tensor<4xf32>, %part: tensor<1xf32>) -> tensor<4xf32> {
  %full = scf.forall (%i) in (1) shared_outs(%shared = %whole) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%i] [1] [1]
          : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %full : tensor<4xf32>
}

// OUTPUT:
func.func @one_row_and_none(%arg0: memref<1x4xindex>) {
  %c0 = arith.constant 0 : index
  scf.forall (%arg1) in (4) {
    memref.store %arg1, %arg0[%c0, %arg1] : memref<1x4xindex>
  }
  return
}
func.func @one_thread(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %inserted_slice = tensor.insert_slice %arg1 into %arg0[%c0] [1] [1] : tensor<1xf32> into tensor<4xf32>
  return %inserted_slice : tensor<4xf32>
}
