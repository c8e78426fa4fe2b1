// RUN: opt --control-flow-sink

// Once the affine.if has moved into the branch, its symbol must not follow it.
func.func @f(%c: i1, %n: index, %x: f32, %y: f32) -> f32 {
  %symbol = arith.divui %n, %n : index
  %chosen = affine.if affine_set<()[s] : (s - 1 >= 0)>()[%symbol] -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %y : f32
  }
  %result = scf.if %c -> f32 {
    scf.yield %chosen : f32
  } else {
    scf.yield %x : f32
  }
  return %result : f32
}

// OUTPUT:
#set = affine_set<()[s0] : (s0 - 1 >= 0)>
module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: f32, %arg3: f32) -> f32 {
    %0 = arith.divui %arg1, %arg1 : index
    %1 = scf.if %arg0 -> (f32) {
      %2 = affine.if #set()[%0] -> f32 {
        affine.yield %arg2 : f32
      } else {
        affine.yield %arg3 : f32
      }
      scf.yield %2 : f32
    } else {
      scf.yield %arg2 : f32
    }
    return %1 : f32
  }
}
