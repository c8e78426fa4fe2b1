// What generated code needs of a C library, for the sandbox.
//
// The parent process listens on descriptor 1 and answers on descriptor 0.

llvm.func @irscope.syscall(i64, i64, i64, i64, i64, i64, i64) -> i64

// These are made for each run.
llvm.func @irscope.main()
llvm.func @irscope.out_of_memory(i64)
// System calls to make first, as a number and six arguments each, up to a negative number.
llvm.mlir.global external @irscope.setup() : i64
// The machine's numbers for read, write, mmap, munmap, madvise, clock_gettime and exit_group.
llvm.mlir.global external @irscope.numbers() : i64

// Makes the system call that has a position in @irscope.numbers.
llvm.func internal @system(%call: i64, %a: i64, %b: i64, %c: i64, %d: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %no_file = llvm.mlir.constant(-1) : i64
  %numbers = llvm.mlir.addressof @irscope.numbers : !llvm.ptr
  %entry = llvm.getelementptr %numbers[%call] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %number = llvm.load %entry : !llvm.ptr -> i64
  %result = llvm.call @irscope.syscall(%number, %a, %b, %c, %d, %no_file, %zero) : (i64, i64, i64, i64, i64, i64, i64) -> i64
  llvm.return %result : i64
}

// The program starts here. Unless all of the setup succeeds, none of its own code runs.
llvm.func @irscope.start() {
  %zero = llvm.mlir.constant(0) : i64
  %exit = llvm.mlir.constant(6) : i64
  %setup = llvm.mlir.addressof @irscope.setup : !llvm.ptr
  // No call led here, so the stack need not be aligned as after one.
  %alignment = llvm.mlir.constant(-16) : i64
  %stack = llvm.intr.stacksave : !llvm.ptr
  %top = llvm.ptrtoint %stack : !llvm.ptr to i64
  %rounded = llvm.and %top, %alignment : i64
  %aligned = llvm.inttoptr %rounded : i64 to !llvm.ptr
  llvm.intr.stackrestore %aligned : !llvm.ptr
  llvm.br ^next(%setup : !llvm.ptr)
^next(%step: !llvm.ptr):
  %words = llvm.load %step : !llvm.ptr -> !llvm.array<7 x i64>
  %number = llvm.extractvalue %words[0] : !llvm.array<7 x i64>
  %done = llvm.icmp "slt" %number, %zero : i64
  llvm.cond_br %done, ^run, ^call
^call:
  %a = llvm.extractvalue %words[1] : !llvm.array<7 x i64>
  %b = llvm.extractvalue %words[2] : !llvm.array<7 x i64>
  %c = llvm.extractvalue %words[3] : !llvm.array<7 x i64>
  %d = llvm.extractvalue %words[4] : !llvm.array<7 x i64>
  %e = llvm.extractvalue %words[5] : !llvm.array<7 x i64>
  %f = llvm.extractvalue %words[6] : !llvm.array<7 x i64>
  %status = llvm.call @irscope.syscall(%number, %a, %b, %c, %d, %e, %f) : (i64, i64, i64, i64, i64, i64, i64) -> i64
  %after = llvm.getelementptr %step[7] : (!llvm.ptr) -> !llvm.ptr, i64
  %ok = llvm.icmp "eq" %status, %zero : i64
  llvm.cond_br %ok, ^next(%after : !llvm.ptr), ^stop
^run:
  llvm.call @irscope.main() : () -> ()
  llvm.br ^stop
^stop:
  llvm.call @system(%exit, %exit, %zero, %zero, %zero) : (i64, i64, i64, i64, i64) -> i64
  llvm.unreachable
}

// Sends bytes to the parent.
llvm.func @irscope.tell(%bytes: i64, %count: i64) {
  %write = llvm.mlir.constant(1) : i64
  llvm.call @system(%write, %write, %bytes, %count, %count) : (i64, i64, i64, i64, i64) -> i64
  llvm.return
}

// Sends a message, and then the pages that the parent asks for, until it gives a result.
// A request is an address and a length; a length of zero makes the address the result.
llvm.func @irscope.ask(%message: i64, %count: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %word = llvm.mlir.constant(8) : i64
  %two_words = llvm.mlir.constant(16) : i64
  %request = llvm.alloca %two_words x i8 : (i64) -> !llvm.ptr
  %buffer = llvm.ptrtoint %request : !llvm.ptr to i64
  llvm.call @irscope.tell(%message, %count) : (i64, i64) -> ()
  llvm.br ^listen
^listen:
  %got = llvm.call @system(%zero, %zero, %buffer, %two_words, %zero) : (i64, i64, i64, i64, i64) -> i64
  %heard = llvm.icmp "eq" %got, %two_words : i64
  llvm.cond_br %heard, ^decide, ^orphaned
^decide:
  %words = llvm.load %request : !llvm.ptr -> !llvm.array<2 x i64>
  %address = llvm.extractvalue %words[0] : !llvm.array<2 x i64>
  %length = llvm.extractvalue %words[1] : !llvm.array<2 x i64>
  %done = llvm.icmp "eq" %length, %zero : i64
  llvm.cond_br %done, ^return, ^send
^send:
  // A bad address faults here, before the zero word that announces the page.
  %page = llvm.inttoptr %address : i64 to !llvm.ptr
  llvm.load volatile %page : !llvm.ptr -> i8
  llvm.store %zero, %request : i64, !llvm.ptr
  llvm.call @irscope.tell(%buffer, %word) : (i64, i64) -> ()
  llvm.call @irscope.tell(%address, %length) : (i64, i64) -> ()
  llvm.br ^listen
^return:
  llvm.return %address : i64
^orphaned:
  llvm.unreachable
}

llvm.func @_mlir_ciface_nanoTime() -> i64 {
  %monotonic = llvm.mlir.constant(1) : i64
  %clock_gettime = llvm.mlir.constant(5) : i64
  %billion = llvm.mlir.constant(1000000000) : i64
  %time = llvm.alloca %monotonic x !llvm.array<2 x i64> : (i64) -> !llvm.ptr
  %address = llvm.ptrtoint %time : !llvm.ptr to i64
  llvm.call @system(%clock_gettime, %monotonic, %address, %address, %address) : (i64, i64, i64, i64, i64) -> i64
  %words = llvm.load %time : !llvm.ptr -> !llvm.array<2 x i64>
  %seconds = llvm.extractvalue %words[0] : !llvm.array<2 x i64>
  %rest = llvm.extractvalue %words[1] : !llvm.array<2 x i64>
  %whole = llvm.mul %seconds, %billion : i64
  %nanoseconds = llvm.add %whole, %rest : i64
  llvm.return %nanoseconds : i64
}

llvm.func @rtclock() -> f64 {
  %billion = llvm.mlir.constant(1.0e9 : f64) : f64
  %count = llvm.call @_mlir_ciface_nanoTime() : () -> i64
  %nanoseconds = llvm.sitofp %count : i64 to f64
  %seconds = llvm.fdiv %nanoseconds, %billion : f64
  llvm.return %seconds : f64
}

// Allocation.
//
// The two words before an object hold the start and the size of its block. A block of up to
// 128 KiB has a power of two of bytes, is cut from a chunk, and when freed goes on the list for
// its size. A larger one is a mapping of its own.

llvm.mlir.global internal @free_lists(dense<0> : tensor<65xi64>) : !llvm.array<65 x i64>
llvm.mlir.global internal @chunk_next(0 : i64) : i64
llvm.mlir.global internal @chunk_end(0 : i64) : i64
llvm.mlir.global internal @stagger(0 : i64) : i64

llvm.func internal @map(%size: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %mmap = llvm.mlir.constant(2) : i64
  %madvise = llvm.mlir.constant(4) : i64
  %read_write = llvm.mlir.constant(3) : i64
  %private_anonymous = llvm.mlir.constant(0x22) : i64
  %huge_pages = llvm.mlir.constant(14) : i64
  %start = llvm.call @system(%mmap, %zero, %size, %read_write, %private_anonymous) : (i64, i64, i64, i64, i64) -> i64
  %failed = llvm.icmp "slt" %start, %zero : i64
  llvm.cond_br %failed, ^failed, ^mapped
^mapped:
  llvm.call @system(%madvise, %start, %size, %huge_pages, %zero) : (i64, i64, i64, i64, i64) -> i64
  llvm.return %start : i64
^failed:
  llvm.call @irscope.out_of_memory(%size) : (i64) -> ()
  llvm.unreachable
}

llvm.func internal @free_list(%size: i64) -> !llvm.ptr {
  %lists = llvm.mlir.addressof @free_lists : !llvm.ptr
  %class = "llvm.intr.cttz"(%size) <{is_zero_poison = false}> : (i64) -> i64
  %list = llvm.getelementptr %lists[%class] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  llvm.return %list : !llvm.ptr
}

llvm.func internal @small_block(%size: i64) -> i64 {
  %zero = llvm.mlir.constant(0) : i64
  %chunk_size = llvm.mlir.constant(0x100000) : i64
  %next_at = llvm.mlir.addressof @chunk_next : !llvm.ptr
  %end_at = llvm.mlir.addressof @chunk_end : !llvm.ptr
  %list = llvm.call @free_list(%size) : (i64) -> !llvm.ptr
  %first = llvm.load %list : !llvm.ptr -> i64
  %empty = llvm.icmp "eq" %first, %zero : i64
  llvm.cond_br %empty, ^measure, ^reuse
^reuse:
  %link = llvm.inttoptr %first : i64 to !llvm.ptr
  %second = llvm.load %link : !llvm.ptr -> i64
  llvm.store %second, %list : i64, !llvm.ptr
  llvm.return %first : i64
^measure:
  %next = llvm.load %next_at : !llvm.ptr -> i64
  %end = llvm.load %end_at : !llvm.ptr -> i64
  %left = llvm.sub %end, %next : i64
  %fits = llvm.icmp "ule" %size, %left : i64
  llvm.cond_br %fits, ^cut(%next : i64), ^refill
^refill:
  %chunk = llvm.call @map(%chunk_size) : (i64) -> i64
  %chunk_end = llvm.add %chunk, %chunk_size : i64
  llvm.store %chunk_end, %end_at : i64, !llvm.ptr
  llvm.br ^cut(%chunk : i64)
^cut(%block: i64):
  %rest = llvm.add %block, %size : i64
  llvm.store %rest, %next_at : i64, !llvm.ptr
  llvm.return %block : i64
}

llvm.func @aligned_alloc(%alignment: i64, %bytes: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %header = llvm.mlir.constant(16) : i64
  %width = llvm.mlir.constant(64) : i64
  %largest_small = llvm.mlir.constant(0x20000) : i64
  %align = llvm.intr.umax(%alignment, %header) : (i64, i64) -> i64
  %needed = llvm.intr.uadd.sat(%bytes, %align) : (i64, i64) -> i64
  %small = llvm.icmp "ule" %needed, %largest_small : i64
  llvm.cond_br %small, ^small, ^large
^small:
  %last = llvm.sub %needed, %one : i64
  %zeros = "llvm.intr.ctlz"(%last) <{is_zero_poison = false}> : (i64) -> i64
  %log = llvm.sub %width, %zeros : i64
  %rounded = llvm.shl %one, %log : i64
  %block = llvm.call @small_block(%rounded) : (i64) -> i64
  llvm.br ^place(%block, %rounded, %block : i64, i64, i64)
^large:
  // Large objects start at different offsets in their pages, so that they use different cache sets.
  %step = llvm.mlir.constant(0x540) : i64
  %page_bits = llvm.mlir.constant(0xfff) : i64
  %stagger_at = llvm.mlir.addressof @stagger : !llvm.ptr
  %stagger = llvm.load %stagger_at : !llvm.ptr -> i64
  %moved = llvm.add %stagger, %step : i64
  llvm.store %moved, %stagger_at : i64, !llvm.ptr
  %offset = llvm.and %stagger, %page_bits : i64
  %padding = llvm.add %offset, %width : i64
  %padded = llvm.intr.uadd.sat(%needed, %padding) : (i64, i64) -> i64
  %mapping = llvm.call @map(%padded) : (i64) -> i64
  %line = llvm.add %mapping, %padding : i64
  %before_line = llvm.sub %line, %header : i64
  llvm.br ^place(%mapping, %padded, %before_line : i64, i64, i64)
^place(%start: i64, %size: i64, %free: i64):
  %past = llvm.add %free, %align : i64
  %mask = llvm.sub %zero, %align : i64
  %address = llvm.and %past, %mask : i64
  %object = llvm.inttoptr %address : i64 to !llvm.ptr
  %start_at = llvm.getelementptr %object[-2] : (!llvm.ptr) -> !llvm.ptr, i64
  %size_at = llvm.getelementptr %object[-1] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %start, %start_at : i64, !llvm.ptr
  llvm.store %size, %size_at : i64, !llvm.ptr
  llvm.return %object : !llvm.ptr
}

llvm.func @malloc(%bytes: i64) -> !llvm.ptr {
  %alignment = llvm.mlir.constant(16) : i64
  %object = llvm.call @aligned_alloc(%alignment, %bytes) : (i64, i64) -> !llvm.ptr
  llvm.return %object : !llvm.ptr
}

llvm.func @calloc(%count: i64, %size: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %bytes = llvm.mul %count, %size : i64
  %object = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
  llvm.call @memset(%object, %zero, %bytes) : (!llvm.ptr, i32, i64) -> !llvm.ptr
  llvm.return %object : !llvm.ptr
}

// Traps on what is not an object, or has been freed.
llvm.func @free(%object: !llvm.ptr) {
  %zero = llvm.mlir.constant(0) : i64
  %munmap = llvm.mlir.constant(3) : i64
  %largest_small = llvm.mlir.constant(0x20000) : i64
  %address = llvm.ptrtoint %object : !llvm.ptr to i64
  %null = llvm.icmp "eq" %address, %zero : i64
  llvm.cond_br %null, ^done, ^check
^check:
  %start_at = llvm.getelementptr %object[-2] : (!llvm.ptr) -> !llvm.ptr, i64
  %size_at = llvm.getelementptr %object[-1] : (!llvm.ptr) -> !llvm.ptr, i64
  %start = llvm.load %start_at : !llvm.ptr -> i64
  %size = llvm.load %size_at : !llvm.ptr -> i64
  %offset = llvm.sub %address, %start : i64
  %inside = llvm.icmp "ule" %offset, %size : i64
  llvm.cond_br %inside, ^release, ^invalid
^release:
  llvm.store %zero, %size_at : i64, !llvm.ptr
  %small = llvm.icmp "ule" %size, %largest_small : i64
  llvm.cond_br %small, ^small, ^large
^small:
  %list = llvm.call @free_list(%size) : (i64) -> !llvm.ptr
  %first = llvm.load %list : !llvm.ptr -> i64
  %link = llvm.inttoptr %start : i64 to !llvm.ptr
  llvm.store %first, %link : i64, !llvm.ptr
  llvm.store %start, %list : i64, !llvm.ptr
  llvm.return
^large:
  llvm.call @system(%munmap, %start, %size, %zero, %zero) : (i64, i64, i64, i64, i64) -> i64
  llvm.return
^done:
  llvm.return
^invalid:
  llvm.unreachable
}

// Copies.

llvm.func @memset(%to: !llvm.ptr, %value: i32, %count: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %byte = llvm.trunc %value : i32 to i8
  llvm.br ^test(%zero : i64)
^test(%i: i64):
  %more = llvm.icmp "slt" %i, %count : i64
  llvm.cond_br %more, ^fill, ^done
^fill:
  %place = llvm.getelementptr %to[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %byte, %place : i8, !llvm.ptr
  %next = llvm.add %i, %one : i64
  llvm.br ^test(%next : i64)
^done:
  llvm.return %to : !llvm.ptr
}

// Copies single bytes, at offsets that go from first to end by step.
llvm.func internal @copy_bytes(%to: !llvm.ptr, %from: !llvm.ptr, %first: i64, %end: i64, %step: i64) {
  llvm.br ^test(%first : i64)
^test(%i: i64):
  %more = llvm.icmp "ne" %i, %end : i64
  llvm.cond_br %more, ^copy, ^done
^copy:
  %source = llvm.getelementptr %from[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %place = llvm.getelementptr %to[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %byte = llvm.load %source : !llvm.ptr -> i8
  llvm.store %byte, %place : i8, !llvm.ptr
  %next = llvm.add %i, %step : i64
  llvm.br ^test(%next : i64)
^done:
  llvm.return
}

llvm.func @memcpy(%to: !llvm.ptr, %from: !llvm.ptr, %count: i64) -> !llvm.ptr {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %chunk = llvm.mlir.constant(32) : i64
  llvm.br ^test(%zero : i64)
^test(%i: i64):
  %next = llvm.add %i, %chunk : i64
  %whole = llvm.icmp "ule" %next, %count : i64
  llvm.cond_br %whole, ^copy, ^rest
^copy:
  %source = llvm.getelementptr %from[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %place = llvm.getelementptr %to[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %bytes = llvm.load %source : !llvm.ptr -> vector<32xi8>
  llvm.store %bytes, %place : vector<32xi8>, !llvm.ptr
  llvm.br ^test(%next : i64)
^rest:
  llvm.call @copy_bytes(%to, %from, %i, %count, %one) : (!llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
  llvm.return %to : !llvm.ptr
}

llvm.func @memmove(%to: !llvm.ptr, %from: !llvm.ptr, %count: i64) -> !llvm.ptr {
  %back = llvm.mlir.constant(-1) : i64
  %forward = llvm.icmp "ule" %to, %from : !llvm.ptr
  llvm.cond_br %forward, ^forward, ^backward
^forward:
  llvm.call @memcpy(%to, %from, %count) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  llvm.return %to : !llvm.ptr
^backward:
  %last = llvm.add %count, %back : i64
  llvm.call @copy_bytes(%to, %from, %last, %back, %back) : (!llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
  llvm.return %to : !llvm.ptr
}

// Copies the last %left dimensions of a buffer. Each %shape points at the size of the first of
// them, and has its stride %rank words later.
llvm.func internal @copy_dimensions(%to: !llvm.ptr, %to_shape: !llvm.ptr, %from: !llvm.ptr, %from_shape: !llvm.ptr,
                                    %left: i64, %rank: i64, %element: i64) {
  %zero = llvm.mlir.constant(0) : i64
  %one = llvm.mlir.constant(1) : i64
  %scalar = llvm.icmp "eq" %left, %zero : i64
  llvm.cond_br %scalar, ^run(%element : i64), ^dimension
^dimension:
  %size = llvm.load %from_shape : !llvm.ptr -> i64
  %to_stride_at = llvm.getelementptr %to_shape[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %from_stride_at = llvm.getelementptr %from_shape[%rank] : (!llvm.ptr, i64) -> !llvm.ptr, i64
  %to_stride = llvm.load %to_stride_at : !llvm.ptr -> i64
  %from_stride = llvm.load %from_stride_at : !llvm.ptr -> i64
  %to_step = llvm.mul %to_stride, %element : i64
  %from_step = llvm.mul %from_stride, %element : i64
  %to_inner = llvm.getelementptr %to_shape[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %from_inner = llvm.getelementptr %from_shape[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %fewer = llvm.sub %left, %one : i64
  %last = llvm.icmp "eq" %left, %one : i64
  %to_dense = llvm.icmp "eq" %to_stride, %one : i64
  %from_dense = llvm.icmp "eq" %from_stride, %one : i64
  %dense = llvm.and %to_dense, %from_dense : i1
  %row = llvm.and %last, %dense : i1
  %row_bytes = llvm.mul %size, %element : i64
  llvm.cond_br %row, ^run(%row_bytes : i64), ^test(%zero, %to, %from : i64, !llvm.ptr, !llvm.ptr)
^test(%i: i64, %place: !llvm.ptr, %source: !llvm.ptr):
  %more = llvm.icmp "slt" %i, %size : i64
  llvm.cond_br %more, ^slice, ^done
^slice:
  llvm.call @copy_dimensions(%place, %to_inner, %source, %from_inner, %fewer, %rank, %element)
    : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
  %next = llvm.add %i, %one : i64
  %next_place = llvm.getelementptr %place[%to_step] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %next_source = llvm.getelementptr %source[%from_step] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.br ^test(%next, %next_place, %next_source : i64, !llvm.ptr, !llvm.ptr)
^run(%bytes: i64):
  llvm.call @memcpy(%to, %from, %bytes) : (!llvm.ptr, !llvm.ptr, i64) -> !llvm.ptr
  llvm.return
^done:
  llvm.return
}

!unranked = !llvm.struct<(i64, ptr)>
!ranked = !llvm.struct<(ptr, ptr, i64)>

// Returns the first element of an unranked buffer, and where its sizes start.
llvm.func internal @open(%buffer: !llvm.ptr, %element: i64) -> !llvm.array<2 x ptr> {
  %unranked = llvm.load %buffer : !llvm.ptr -> !unranked
  %descriptor = llvm.extractvalue %unranked[1] : !unranked
  %ranked = llvm.load %descriptor : !llvm.ptr -> !ranked
  %base = llvm.extractvalue %ranked[1] : !ranked
  %offset = llvm.extractvalue %ranked[2] : !ranked
  %bytes = llvm.mul %offset, %element : i64
  %first = llvm.getelementptr %base[%bytes] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %shape = llvm.getelementptr %descriptor[1] : (!llvm.ptr) -> !llvm.ptr, !ranked
  %empty = llvm.mlir.poison : !llvm.array<2 x ptr>
  %half = llvm.insertvalue %first, %empty[0] : !llvm.array<2 x ptr>
  %both = llvm.insertvalue %shape, %half[1] : !llvm.array<2 x ptr>
  llvm.return %both : !llvm.array<2 x ptr>
}

llvm.func @memrefCopy(%element: i64, %source: !llvm.ptr, %target: !llvm.ptr) {
  %rank = llvm.load %source : !llvm.ptr -> i64
  %opened_source = llvm.call @open(%source, %element) : (!llvm.ptr, i64) -> !llvm.array<2 x ptr>
  %opened_target = llvm.call @open(%target, %element) : (!llvm.ptr, i64) -> !llvm.array<2 x ptr>
  %from = llvm.extractvalue %opened_source[0] : !llvm.array<2 x ptr>
  %from_shape = llvm.extractvalue %opened_source[1] : !llvm.array<2 x ptr>
  %to = llvm.extractvalue %opened_target[0] : !llvm.array<2 x ptr>
  %to_shape = llvm.extractvalue %opened_target[1] : !llvm.array<2 x ptr>
  llvm.call @copy_dimensions(%to, %to_shape, %from, %from_shape, %rank, %rank, %element)
    : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64, i64) -> ()
  llvm.return
}
