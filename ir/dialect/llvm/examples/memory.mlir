// op: llvm.alloca
//
// The operand counts elements of the type after the `x`. The memory is not initialized. Each run of the op takes new
// room, so one within a loop makes the stack grow: put it in the entry block.

llvm.func @through_memory(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x i32 {alignment = 16} : (i64) -> !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %same = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %same : i32
}

// -----
// op: llvm.load llvm.store
// type: llvm.ptr
//
// A pointer does not say what it points to, so each access names its type. The address must be aligned for that type,
// unless `alignment` says less. A `volatile` access is never removed or merged, and an `atomic` one may race with other
// threads.

llvm.mlir.global internal @calls(0 : i32) : i32

llvm.func @count() -> i32 {
  %address = llvm.mlir.addressof @calls : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  %before = llvm.load %address : !llvm.ptr -> i32
  %after = llvm.add %before, %one : i32
  llvm.store %after, %address : i32, !llvm.ptr
  llvm.return %after : i32
}

// -----
// op: llvm.getelementptr
//
// It only computes, and touches no memory. The type at the end is what the base points to, so `%p[0, 1]` is C's
// `&p[0].second`. A struct's field needs a constant index. `inbounds` promises to stay within the base's allocation,
// and gives poison otherwise.

llvm.func @last_weight(%weight: f32) -> f32 {
  %four = llvm.mlir.constant(4 : i64) : i64
  %edges = llvm.alloca %four x !llvm.struct<(i32, f32)> : (i64) -> !llvm.ptr
  %field = llvm.getelementptr inbounds %edges[3, 1]
      : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.store %weight, %field : f32, !llvm.ptr
  %same = llvm.load %field : !llvm.ptr -> f32
  llvm.return %same : f32
}

// -----
// op: llvm.ptrtoint llvm.inttoptr
//
// They allow arithmetic on an address, such as rounding it up to an alignment. But they hide which allocation a pointer
// belongs to, so prefer `llvm.getelementptr`. Here the address of element 1 from null is the size of an element.

llvm.func @size_of_pair() -> i64 {
  %zero = llvm.mlir.constant(0 : i64) : i64
  %null = llvm.inttoptr %zero : i64 to !llvm.ptr
  %next = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %bytes = llvm.ptrtoint %next : !llvm.ptr to i64
  llvm.return %bytes : i64
}

// -----
// op: llvm.addrspacecast
//
// The number in `!llvm.ptr<1>` names a kind of memory, such as a GPU's global or shared memory. Its meaning is the
// target's, and the cast may change the address's bits. `memref.memory_space_cast` is lowered to it.

llvm.mlir.global internal @shared(7 : i32) {addr_space = 1 : i32} : i32

llvm.func @read() -> i32 {
  %specific = llvm.mlir.addressof @shared : !llvm.ptr<1>
  %generic = llvm.addrspacecast %specific : !llvm.ptr<1> to !llvm.ptr
  %seven = llvm.load %generic : !llvm.ptr -> i32
  llvm.return %seven : i32
}

// -----
// op: llvm.mlir.global llvm.mlir.addressof
//
// A global is a symbol, not a value: `llvm.mlir.addressof` gives a pointer to it. Writing to a `constant` one is
// undefined behaviour. A region can compute a value that no attribute spells, such as another's address. With neither,
// the global is defined elsewhere.

llvm.mlir.global internal constant @greeting("hello\00")
llvm.mlir.global internal @cursor() : !llvm.ptr {
  %start = llvm.mlir.addressof @greeting : !llvm.ptr
  llvm.return %start : !llvm.ptr
}

llvm.func @first_letter() -> i8 {
  %cursor = llvm.mlir.addressof @cursor : !llvm.ptr
  %text = llvm.load %cursor : !llvm.ptr -> !llvm.ptr
  %letter = llvm.load %text : !llvm.ptr -> i8
  llvm.return %letter : i8
}

// -----
// op: llvm.mlir.global_ctors llvm.mlir.global_dtors
//
// The three lists have an entry for each function, which takes and returns nothing. Constructors run from the lowest
// priority up, and destructors from the highest down. `data` ties an entry to a global, or is `#llvm.zero`.

llvm.func @open() {
  llvm.return
}
llvm.func @close() {
  llvm.return
}
llvm.mlir.global_ctors ctors = [@open], priorities = [65535 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@close], priorities = [65535 : i32], data = [#llvm.zero]

// -----
// op: llvm.atomicrmw
//
// The first keyword is the operation, such as `add`, `xchg`, `umax` or `fadd`. The second says how other accesses are
// ordered around it, from `monotonic`, which orders none, to `seq_cst`. `memref.atomic_rmw` is lowered to it.

llvm.mlir.global internal @tickets(0 : i32) : i32

llvm.func @take_ticket() -> i32 {
  %address = llvm.mlir.addressof @tickets : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  %ticket = llvm.atomicrmw add %address, %one monotonic : !llvm.ptr, i32
  llvm.return %ticket : i32
}

// -----
// op: llvm.cmpxchg
//
// The operands are the address, the expected value and the new one. The two orderings are for success and for failure.
// A `weak` exchange may fail even though the values are equal, so it belongs in a loop.

llvm.mlir.global internal @lock(0 : i32) : i32

llvm.func @try_lock() -> i1 {
  %address = llvm.mlir.addressof @lock : !llvm.ptr
  %free = llvm.mlir.constant(0 : i32) : i32
  %held = llvm.mlir.constant(1 : i32) : i32
  %outcome = llvm.cmpxchg %address, %free, %held acquire monotonic : !llvm.ptr, i32
  %locked = llvm.extractvalue %outcome[1] : !llvm.struct<(i32, i1)>
  llvm.return %locked : i1
}

// -----
// op: llvm.fence
//
// It orders nothing by itself, but pairs up through an atomic access. A thread that reads the flag below, and then
// passes an `acquire` fence, is sure to see the message.

llvm.mlir.global internal @message(0 : i32) : i32
llvm.mlir.global internal @ready(0 : i32) : i32

llvm.func @publish(%x: i32) {
  %message = llvm.mlir.addressof @message : !llvm.ptr
  %ready = llvm.mlir.addressof @ready : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.store %x, %message : i32, !llvm.ptr
  llvm.fence release
  llvm.store %one, %ready atomic monotonic {alignment = 4} : i32, !llvm.ptr
  llvm.return
}

// -----
// op: llvm.intr.memcpy llvm.intr.memmove llvm.intr.memset
//
// As in C, the destination comes first, then the source or the byte, and then the length in bytes. Only `memmove` is
// defined for places that partly overlap. A contiguous `memref.copy` is lowered to `memcpy`.

llvm.func @repeat(%byte: i8) -> i16 {
  %four = llvm.mlir.constant(4 : i64) : i64
  %low = llvm.alloca %four x i16 : (i64) -> !llvm.ptr
  %middle = llvm.getelementptr %low[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %high = llvm.getelementptr %low[4] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset"(%low, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memcpy"(%high, %low, %four) <{isVolatile = false}>
  : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%middle, %low, %four) <{isVolatile = false}>
  : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %last = llvm.load %high : !llvm.ptr -> i16
  llvm.return %last : i16
}

// -----
// op: llvm.intr.prefetch
//
// It is only a hint, and never faults, whatever the address. `rw` is 0 for a read and 1 for a write. `hint` runs from
// 0, for data that is used once, to 3. `cache` is 1 for data and 0 for instructions.

llvm.mlir.global internal @table(#llvm.zero) : !llvm.array<64 x i32>

llvm.func @warm_up() {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  "llvm.intr.prefetch"(%table) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}>
  : (!llvm.ptr) -> ()
  llvm.return
}

// -----
// op: llvm.intr.stacksave llvm.intr.stackrestore
//
// Every `llvm.alloca` between the two is freed, so a loop that has one does not make the stack grow.
// `memref.alloca_scope` is lowered to the pair.

llvm.func @scoped(%x: i32) -> i32 {
  %top = llvm.intr.stacksave : !llvm.ptr
  %count = llvm.mlir.constant(256 : i64) : i64
  %scratch = llvm.alloca %count x i32 : (i64) -> !llvm.ptr
  llvm.store %x, %scratch : i32, !llvm.ptr
  %same = llvm.load %scratch : !llvm.ptr -> i32
  llvm.intr.stackrestore %top : !llvm.ptr
  llvm.return %same : i32
}

// -----
// op: llvm.intr.lifetime.start llvm.intr.lifetime.end
//
// Outside the two marks the slot holds nothing, and may not be used. Slots whose lifetimes don't overlap can then share
// their room.

llvm.func @briefly(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  llvm.store %x, %slot : i32, !llvm.ptr
  %same = llvm.load %slot : !llvm.ptr -> i32
  llvm.intr.lifetime.end %slot : !llvm.ptr
  llvm.return %same : i32
}
