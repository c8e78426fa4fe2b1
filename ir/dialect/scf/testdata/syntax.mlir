// RUN: opt
func.func @ops(%n: index, %i: i32, %x: f32) {
  scf.for unsigned %j = %i to %i step %i : i32 {
  }
  %sum = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  scf.forall (%j, %k) = (1, %n) to (8, %n) step (2, 1) {
  }
  %y = scf.execute_region -> f32 no_inline {
    scf.yield %x : f32
  }
  return
}
// OUTPUT:
module {
  func.func @ops(%arg0: index, %arg1: i32, %arg2: f32) {
    scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1  : i32 {
    }
    %0 = scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) init (%arg2) -> f32 {
      scf.reduce(%arg2 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        %2 = arith.addf %arg4, %arg5 : f32
        scf.reduce.return %2 : f32
      }
    }
    scf.forall (%arg3, %arg4) = (1, %arg0) to (8, %arg0) step (2, 1) {
    }
    %1 = scf.execute_region -> f32 no_inline {
      scf.yield %arg2 : f32
    }
    return
  }
}
