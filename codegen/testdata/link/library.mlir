llvm.mlir.global @calls(0 : i64) : i64
llvm.mlir.global internal constant @greeting("started\00")
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]

llvm.func @report(i64, i64, i64, i64, i64, i64, i64, i32, f32, i8)

llvm.func internal @start() {
  %greeting = llvm.mlir.addressof @greeting : !llvm.ptr
  llvm.call @say(%greeting) : (!llvm.ptr) -> ()
  llvm.return
}

// C's definition takes the place of this one.
llvm.func weak @say(%text: !llvm.ptr) { llvm.return }

// All arguments are needed after the call.
llvm.func @add_up(%a: i64, %b: i64, %c: i64, %d: i64, %e: i64, %f: i64, %g: i64, %h: i32, %x: f32, %i: i8) -> f64 {
  llvm.call @report(%a, %b, %c, %d, %e, %f, %g, %h, %x, %i) : (i64, i64, i64, i64, i64, i64, i64, i32, f32, i8) -> ()
  %one = llvm.mlir.constant(1) : i64
  %calls = llvm.mlir.addressof @calls : !llvm.ptr
  %before = llvm.atomicrmw add %calls, %one seq_cst : !llvm.ptr, i64
  %wide = llvm.sext %h : i32 to i64
  %0 = llvm.add %a, %b : i64
  %1 = llvm.add %0, %c : i64
  %2 = llvm.add %1, %d : i64
  %3 = llvm.add %2, %e : i64
  %4 = llvm.add %3, %f : i64
  %5 = llvm.add %4, %g : i64
  %6 = llvm.add %5, %wide : i64
  %7 = llvm.add %6, %one : i64
  %whole = llvm.sitofp %7 : i64 to f64
  %part = llvm.fpext %x : f32 to f64
  %sum = llvm.fadd %whole, %part : f64
  llvm.return %sum : f64
}
