// RUN: opt --split-input-file --verify-diagnostics

func.func @counter_of_other_type(%n: index) {
  // expected-error @+1 {{needs an induction variable of type index, like its bounds}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----
func.func @init_not_carried(%n: index) {
  // expected-error @+1 {{but the three must agree}}
  "scf.for"(%n, %n, %n, %n) ({
  ^bb0(%i: index):
    scf.yield
  }) : (index, index, index, index) -> ()
  return
}

// -----
func.func @while_without_condition() {
  // expected-error @+1 {{must end its region 'before' in 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----
func.func @while_of_other_type(%x: i32) {
  // expected-error @+1 {{the loop starts with 1 value, but this type has 0 inputs}}
  scf.while (%a = %x) : () -> () {
  } do {
  }
  return
}

// -----
func.func @parallel_of_nothing() {
  // expected-error @+1 {{needs at least one induction variable}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----
func.func @parallel_lacks_bound(%n: index) {
  // expected-error @+1 {{a step for each of its 2 induction variables}}
  scf.parallel (%i, %j) = (%n, %n) to (%n) step (%n, %n) {
  }
  return
}

// -----
func.func @parallel_stands_still(%n: index) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{needs steps that are positive}}
  scf.parallel (%i) = (%c0) to (%n) step (%c0) {
  }
  return
}

// -----
func.func @parallel_yields(%n: index) {
  // expected-error @+1 {{must end its body in 'scf.reduce'}}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    ub.unreachable
  }
  return
}

// -----
func.func @parallel_lacks_reduction(%n: index) {
  // expected-error @+1 {{and 0 reductions, but needs one of each for each}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce
  }
  return
}

// -----
func.func @parallel_reduces_other_type(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{reduces [f32], but its loop returns [index]}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----
func.func @parallel_counts_in_i32(%n: index) {
  // expected-error @+1 {{has an induction variable of type i32}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%i: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----
func.func @reduce_lacks_region(%n: index) {
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n, %n) -> (index, index) {
    // expected-error @+1 {{has 2 operands, but 1 region}}
    scf.reduce(%i, %i : index, index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----
func.func @reduce_of_one_argument(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{needs two arguments of type index in region #0}}
    scf.reduce(%i : index) {
    ^bb0(%a: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----
func.func @reduce_without_return(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{must end region #0 in 'scf.reduce.return'}}
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      ub.unreachable
    }
  }
  return
}

// -----
func.func @reduce_returns_other_type(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      // expected-error @+1 {{returns f32, but the reduction is of index}}
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----
func.func @forall_lacks_bound() {
  // expected-error @+1 {{needs a constant or value in 'upper' for each of its 2 dimensions}}
  scf.forall (%i, %j) in (4) {
  }
  return
}

// -----
func.func @forall_lacks_counter() {
  // expected-error @+1 {{needs an argument for each dimension and output, 2 in all, but has 1}}
  scf.forall (%i) = (0, 0) to (4, 4) step (1, 1) {
  }
  return
}

// -----
func.func @forall_maps_too_few() {
  // expected-error @+1 {{has 2 dimensions, but maps only 1}}
  scf.forall (%i, %j) in (4, 4) {
  } {mapping = ["x"]}
  return
}

// -----
func.func @forall_counts_in_i32() {
  // expected-error @+1 {{has an induction variable of type i32}}
  "scf.forall"() <{
    operandSegmentSizes = array<i32: 0, 0, 0, 0>,
    staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>
  }> ({
  ^bb0(%i: i32):
    scf.forall.in_parallel {
    }
  }) : () -> ()
  return
}

// -----
func.func @forall_writes_elsewhere(%whole: tensor<4xf32>, %part: tensor<1xf32>) {
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %whole) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      // expected-error @+1 {{must write to one of the shared_outs}}
      tensor.parallel_insert_slice %part into %whole[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return
}
