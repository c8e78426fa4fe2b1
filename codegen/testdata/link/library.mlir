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

llvm.mlir.global thread_local @tickets(5 : i32) : i32

llvm.func @next_ticket() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %tickets = llvm.mlir.addressof @tickets : !llvm.ptr
  %last = llvm.load %tickets : !llvm.ptr -> i32
  %next = llvm.add %last, %one : i32
  llvm.store %next, %tickets : i32, !llvm.ptr
  llvm.return %next : i32
}

// C gets such a struct back through a hidden pointer.
!buffer = !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
llvm.func @transpose(%result: !llvm.ptr {llvm.sret = !buffer}, %address: !llvm.ptr) {
  %buffer = llvm.load %address : !llvm.ptr -> !buffer
  %rows = llvm.extractvalue %buffer[3, 0] : !buffer
  %columns = llvm.extractvalue %buffer[3, 1] : !buffer
  %0 = llvm.insertvalue %columns, %buffer[3, 0] : !buffer
  %1 = llvm.insertvalue %rows, %0[3, 1] : !buffer
  llvm.store %1, %result : !buffer, !llvm.ptr
  llvm.return
}

llvm.func @puts(!llvm.ptr) -> i32
llvm.func @address_of_puts() -> !llvm.ptr attributes {section = ".text.seldom", alignment = 256 : i64} {
  %puts = llvm.mlir.addressof @puts : !llvm.ptr
  llvm.return %puts : !llvm.ptr
}

llvm.func extern_weak @missing()
llvm.func @address_of_missing() -> !llvm.ptr {
  %missing = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return %missing : !llvm.ptr
}

// The linker marks the start of a section.
llvm.mlir.global internal constant @entry(11 : i32) {section = "entries"} : i32
llvm.mlir.global external hidden @__start_entries() : i32
llvm.func @first_entry() -> i32 {
  %start = llvm.mlir.addressof @__start_entries : !llvm.ptr
  %first = llvm.load %start : !llvm.ptr -> i32
  llvm.return %first : i32
}

// These are named like registers and operators.
llvm.mlir.global @mod(40 : i32) : i32
llvm.func @rax(i32) -> i32
llvm.func @x0(i32) -> i32
llvm.func @call_registers() -> i32 {
  %mod = llvm.mlir.addressof @mod : !llvm.ptr
  %0 = llvm.load %mod : !llvm.ptr -> i32
  %1 = llvm.call @rax(%0) : (i32) -> i32
  %2 = llvm.call @x0(%1) : (i32) -> i32
  llvm.return %2 : i32
}
