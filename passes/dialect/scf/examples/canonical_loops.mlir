// pattern: for-trivial
//
// A loop of no trips gives its initial values, and one of one trip its body. If it may or may not run, it stays.

func.func @few_trips(%a: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %is_a = scf.for %i = %c4 to %c1 step %c1 iter_args(%x = %a) -> (index) {
    scf.yield %i : index
  }
  %once = scf.for %i = %c1 to %c4 step %c4 iter_args(%x = %a) -> (index) {
    %sum = arith.addi %x, %i : index
    scf.yield %sum : index
  }
  return %is_a, %once : index, index
}

func.func @only_yields(%a: index, %b: index, %n: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %is_b = scf.for %i = %c1 to %c4 step %c1 iter_args(%x = %a) -> (index) {
    scf.yield %b : index
  }
  %stays = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a) -> (index) {
    scf.yield %b : index
  }
  return %is_b, %stays : index, index
}

// OUTPUT:
func.func @few_trips(%arg0: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %0 = arith.addi %arg0, %c1 : index
  return %arg0, %0 : index, index
}
func.func @only_yields(%arg0: index, %arg1: index, %arg2: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg3 = %c1 to %arg2 step %c1 iter_args(%arg4 = %arg0) -> (index) {
    scf.yield %arg1 : index
  }
  return %arg1, %0 : index, index
}

// -----
// pattern: for-carries-cast
//
// Casts within the loop and after it keep the old type for the other ops, until their own patterns take them in.

func.func @fill(%known: tensor<4xf32>, %x: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %vague = tensor.cast %known : tensor<4xf32> to tensor<?xf32>
  %full = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %vague) -> (tensor<?xf32>) {
    %next = tensor.insert %x into %t[%i] : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %full : tensor<?xf32>
}

// OUTPUT:
func.func @fill(%arg0: tensor<4xf32>, %arg1: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %0 = scf.for %arg2 = %c0 to %c4 step %c1 iter_args(%arg3 = %arg0) -> (tensor<4xf32>) {
    %cast_0 = tensor.cast %arg3 : tensor<4xf32> to tensor<?xf32>
    %inserted = tensor.insert %arg1 into %cast_0[%arg2] : tensor<?xf32>
    %cast_1 = tensor.cast %inserted : tensor<?xf32> to tensor<4xf32>
    scf.yield %cast_1 : tensor<4xf32>
  }
  %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
  return %cast : tensor<?xf32>
}

// -----
// pattern: parallel-trivial-dimensions
//
// A counter with one value is replaced by that value. If no dimension is left, each reduction runs once, on its initial
// value and the one that is offered.

func.func @one_row(%m: memref<1x?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    memref.store %j, %m[%i, %j] : memref<1x?xindex>
  }
  scf.parallel (%i, %j) = (%c0, %n) to (%c1, %n) step (%c1, %c1) {
    memref.store %j, %m[%i, %j] : memref<1x?xindex>
  }
  return
}

func.func @one_trip(%start: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %total = scf.parallel (%i) = (%c1) to (%c2) step (%c1) init (%start) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}

// OUTPUT:
func.func @one_row(%arg0: memref<1x?xindex>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) {
    memref.store %arg2, %arg0[%c0, %arg2] : memref<1x?xindex>
    scf.reduce 
  }
  return
}
func.func @one_trip(%arg0: index) -> index {
  %c1 = arith.constant 1 : index
  %0 = arith.addi %arg0, %c1 : index
  return %0 : index
}

// -----
// pattern: parallel-within-parallel
//
// The two must span a box, so the loops over a triangle stay apart. So do loops that reduce.

func.func @box_and_triangle(%m: memref<?x?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %i, %m[%i, %j] : memref<?x?xindex>
    }
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%i) step (%c1) {
      memref.store %j, %m[%i, %j] : memref<?x?xindex>
    }
  }
  return
}

func.func @reduces(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
    %row = scf.parallel (%j) = (%c0) to (%n) step (%c1) init (%x) -> f32 {
      scf.reduce(%x : f32) {
      ^bb0(%a: f32, %b: f32):
        %sum = arith.addf %a, %b : f32
        scf.reduce.return %sum : f32
      }
    }
    scf.reduce(%row : f32) {
    ^bb0(%a: f32, %b: f32):
      %product = arith.mulf %a, %b : f32
      scf.reduce.return %product : f32
    }
  }
  return %total : f32
}

// OUTPUT:
func.func @box_and_triangle(%arg0: memref<?x?xindex>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%arg1, %arg1) step (%c1, %c1) {
    memref.store %arg2, %arg0[%arg2, %arg3] : memref<?x?xindex>
    scf.reduce 
  }
  scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) {
    scf.parallel (%arg3) = (%c0) to (%arg2) step (%c1) {
      memref.store %arg3, %arg0[%arg2, %arg3] : memref<?x?xindex>
      scf.reduce 
    }
    scf.reduce 
  }
  return
}
func.func @reduces(%arg0: f32, %arg1: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.parallel (%arg2) = (%c0) to (%arg1) step (%c1) init (%arg0) -> f32 {
    %1 = scf.parallel (%arg3) = (%c0) to (%arg1) step (%c1) init (%arg0) -> f32 {
      scf.reduce(%arg0 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        %2 = arith.addf %arg4, %arg5 : f32
        scf.reduce.return %2 : f32
      }
    }
    scf.reduce(%1 : f32) {
    ^bb0(%arg3: f32, %arg4: f32):
      %2 = arith.mulf %arg3, %arg4 : f32
      scf.reduce.return %2 : f32
    }
  }
  return %0 : f32
}

// -----
// pattern: while-condition-true
//
// The loop's result is the same value when it is false, and is left alone.

func.func private @more() -> i1
func.func private @use(i1)

func.func @passed_on() -> i1 {
  %last = scf.while : () -> i1 {
    %more = func.call @more() : () -> i1
    scf.condition(%more) %more : i1
  } do {
  ^bb0(%flag: i1):
    func.call @use(%flag) : (i1) -> ()
    scf.yield
  }
  return %last : i1
}

// OUTPUT:
func.func private @more() -> i1
func.func private @use(i1)
func.func @passed_on() -> i1 {
  %true = arith.constant true
  %0 = scf.while : () -> i1 {
    %1 = func.call @more() : () -> i1
    scf.condition(%1) %1 : i1
  } do {
  ^bb0(%arg0: i1):
    func.call @use(%true) : (i1) -> ()
    scf.yield
  }
  return %0 : i1
}

// -----
// pattern: while-comparison-known
//
// The same comparison is true there, and the opposite one false. One with its operands swapped is another.

func.func private @step(i1, i1, i1) -> i32

func.func @repeated(%start: i32, %n: i32) -> i32 {
  %last = scf.while (%i = %start) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %same = arith.cmpi slt, %j, %n : i32
    %opposite = arith.cmpi sge, %j, %n : i32
    %stays = arith.cmpi slt, %n, %j : i32
    %next = func.call @step(%same, %opposite, %stays) : (i1, i1, i1) -> i32
    scf.yield %next : i32
  }
  return %last : i32
}

// OUTPUT:
func.func private @step(i1, i1, i1) -> i32
func.func @repeated(%arg0: i32, %arg1: i32) -> i32 {
  %false = arith.constant false
  %true = arith.constant true
  %0 = scf.while (%arg2 = %arg0) : (i32) -> i32 {
    %1 = arith.cmpi slt, %arg2, %arg1 : i32
    scf.condition(%1) %arg2 : i32
  } do {
  ^bb0(%arg2: i32):
    %1 = arith.cmpi slt, %arg1, %arg2 : i32
    %2 = func.call @step(%true, %false, %1) : (i1, i1, i1) -> i32
    scf.yield %2 : i32
  }
  return %0 : i32
}

// -----
// pattern: while-forward-in-order
//
// The second region's arguments and the results are reordered to match.

func.func @swapped(%x: i32, %y: i32) -> (i32, i32) {
  %last:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %a, %b : i32
    scf.condition(%more) %b, %a : i32, i32
  } do {
  ^bb0(%high: i32, %low: i32):
    %doubled = arith.addi %low, %low : i32
    scf.yield %doubled, %high : i32, i32
  }
  return %last#0, %last#1 : i32, i32
}

// OUTPUT:
func.func @swapped(%arg0: i32, %arg1: i32) -> (i32, i32) {
  %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i32) -> (i32, i32) {
    %1 = arith.cmpi slt, %arg2, %arg3 : i32
    scf.condition(%1) %arg2, %arg3 : i32, i32
  } do {
  ^bb0(%arg2: i32, %arg3: i32):
    %1 = arith.addi %arg2, %arg2 : i32
    scf.yield %1, %arg3 : i32, i32
  }
  return %0#1, %0#0 : i32, i32
}

// -----
// pattern: while-sink-if
//
// The second region runs exactly when the condition is true, so the test is needless. What the moved ops use of the
// first region is forwarded to them.

func.func @double_until(%start: i32, %n: i32) -> i32 {
  %last = scf.while (%i = %start) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %n : i32
    %next = scf.if %more -> (i32) {
      %doubled = arith.addi %i, %i : i32
      scf.yield %doubled : i32
    } else {
      scf.yield %n : i32
    }
    scf.condition(%more) %next : i32
  } do {
  ^bb0(%j: i32):
    scf.yield %j : i32
  }
  return %last : i32
}

// OUTPUT:
func.func @double_until(%arg0: i32, %arg1: i32) -> i32 {
  %0:2 = scf.while (%arg2 = %arg0) : (i32) -> (i32, i32) {
    %1 = arith.cmpi slt, %arg2, %arg1 : i32
    scf.condition(%1) %arg1, %arg2 : i32, i32
  } do {
  ^bb0(%arg2: i32, %arg3: i32):
    %1 = arith.addi %arg3, %arg3 : i32
    scf.yield %1 : i32
  }
  return %0#0 : i32
}

// -----
// pattern: forwarded-one-value
//
// The first carried value is only ever passed on, so it is always `%a`. The second may be `%a` or a sum.

func.func @unchanged(%a: i32, %from: index, %to: index) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %i = %from to %to step %c1
      iter_args(%same = %a, %sum = %a) -> (i32, i32) {
    %next = arith.addi %sum, %same : i32
    scf.yield %same, %next : i32, i32
  }
  return %last#0, %last#1 : i32, i32
}

// OUTPUT:
func.func @unchanged(%arg0: i32, %arg1: index, %arg2: index) -> (i32, i32) {
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %arg3 = %arg1 to %arg2 step %c1 iter_args(%arg4 = %arg0, %arg5 = %arg0) -> (i32, i32) {
    %1 = arith.addi %arg5, %arg0 : i32
    scf.yield %arg0, %1 : i32, i32
  }
  return %arg0, %0#1 : i32, i32
}

// -----
// pattern: forwarded-twice
//
// The first two results agree in both regions. The third agrees with them in only one.

func.func @twins(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %first, %twin, %stays = scf.if %c -> (i32, i32, i32) {
    scf.yield %a, %a, %a : i32, i32, i32
  } else {
    scf.yield %b, %b, %a : i32, i32, i32
  }
  return %first, %twin, %stays : i32, i32, i32
}

// OUTPUT:
func.func @twins(%arg0: i1, %arg1: i32, %arg2: i32) -> (i32, i32, i32) {
  %0:3 = scf.if %arg0 -> (i32, i32, i32) {
    scf.yield %arg1, %arg1, %arg1 : i32, i32, i32
  } else {
    scf.yield %arg2, %arg2, %arg1 : i32, i32, i32
  }
  return %0#0, %0#0, %0#2 : i32, i32, i32
}

// -----
// pattern: forwarded-unused
//
// A carried value goes only if neither its argument nor its result is used. `%b` is used by the next trip, so it stays.

func.func @fibonacci(%one: i32, %n: i32) -> i32 {
  %last:3 = scf.for %i = %one to %n step %one
      iter_args(%a = %one, %b = %one, %unused = %one) -> (i32, i32, i32) : i32 {
    %sum = arith.addi %a, %b : i32
    scf.yield %b, %sum, %i : i32, i32, i32
  }
  return %last#0 : i32
}

// OUTPUT:
func.func @fibonacci(%arg0: i32, %arg1: i32) -> i32 {
  %0:2 = scf.for %arg2 = %arg0 to %arg1 step %arg0 iter_args(%arg3 = %arg0, %arg4 = %arg0) -> (i32, i32)  : i32 {
    %1 = arith.addi %arg3, %arg4 : i32
    scf.yield %arg4, %1 : i32, i32
  }
  return %0#0 : i32
}
