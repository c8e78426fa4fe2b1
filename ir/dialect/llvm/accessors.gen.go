// Code generated from the definitions by cmd/accessors. DO NOT EDIT.

package llvm

import "github.com/irscope/irscope/ir"

// Addr returns the operand 'addr'.
func (op AccessOp) Addr() *ir.Value { return op.Input("addr") }

// Ordering returns the attribute 'ordering'.
func (op AccessOp) Ordering() int64 { return op.IntAttr("ordering") }

// Nontemporal returns the attribute 'nontemporal'.
func (op AccessOp) Nontemporal() bool { return op.HasAttr("nontemporal") }

// Alignment returns the attribute 'alignment'.
func (op AccessOp) Alignment() int64 { return op.IntAttr("alignment") }

// Volatile returns the attribute 'volatile_'.
func (op AccessOp) Volatile() bool { return op.HasAttr("volatile_") }

// Syncscope returns the attribute 'syncscope'.
func (op AccessOp) Syncscope() string { return op.StringAttr("syncscope") }

// Count returns the operand 'count'.
func (op AllocaOp) Count() *ir.Value { return op.Operand(0) }

// ElemType returns the attribute 'elem_type'.
func (op AllocaOp) ElemType() ir.Type { return op.TypeAttr("elem_type") }

// Alignment returns the attribute 'alignment'.
func (op AllocaOp) Alignment() int64 { return op.IntAttr("alignment") }

// Inalloca returns the attribute 'inalloca'.
func (op AllocaOp) Inalloca() bool { return op.HasAttr("inalloca") }

// Condition returns the operand 'condition'.
func (op AssumeOp) Condition() *ir.Value { return op.Operand(0) }

// Bundles returns the operands 'bundles'.
func (op AssumeOp) Bundles() []*ir.Value { return op.Inputs("bundles") }

// OpBundleSizes returns the attribute 'op_bundle_sizes'.
func (op AssumeOp) OpBundleSizes() []int64 { return op.IntsAttr("op_bundle_sizes") }

// OpBundleTags returns the attribute 'op_bundle_tags'.
func (op AssumeOp) OpBundleTags() []ir.Attr { return op.ArrayAttr("op_bundle_tags") }

// Ptr returns the operand 'ptr'.
func (op AtomicRMWOp) Ptr() *ir.Value { return op.Operand(0) }

// Val returns the operand 'val'.
func (op AtomicRMWOp) Val() *ir.Value { return op.Operand(1) }

// BinOp returns the attribute 'bin_op'.
func (op AtomicRMWOp) BinOp() int64 { return op.IntAttr("bin_op") }

// Ordering returns the attribute 'ordering'.
func (op AtomicRMWOp) Ordering() int64 { return op.IntAttr("ordering") }

// Alignment returns the attribute 'alignment'.
func (op AtomicRMWOp) Alignment() int64 { return op.IntAttr("alignment") }

// Volatile returns the attribute 'volatile_'.
func (op AtomicRMWOp) Volatile() bool { return op.HasAttr("volatile_") }

// Syncscope returns the attribute 'syncscope'.
func (op AtomicRMWOp) Syncscope() string { return op.StringAttr("syncscope") }

// Lhs returns the operand 'lhs'.
func (op BinaryOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op BinaryOp) Rhs() *ir.Value { return op.Operand(1) }

// A returns the operand 'a'.
func (op BytesOp) A() *ir.Value { return op.Operand(0) }

// B returns the operand 'b'.
func (op BytesOp) B() *ir.Value { return op.Operand(1) }

// C returns the operand 'c'.
func (op BytesOp) C() *ir.Value { return op.Operand(2) }

// IsVolatile returns the attribute 'isVolatile'.
func (op BytesOp) IsVolatile() bool { return op.IntAttr("isVolatile") != 0 }

// Bundles returns the operands 'bundles'.
func (op CallOp) Bundles() []*ir.Value { return op.Inputs("bundles") }

// TailCallKind returns the attribute 'TailCallKind'.
func (op CallOp) TailCallKind() int64 { return op.IntAttr("TailCallKind") }

// FastmathFlags returns the attribute 'fastmathFlags'.
func (op CallOp) FastmathFlags() int64 { return op.IntAttr("fastmathFlags") }

// OpBundleSizes returns the attribute 'op_bundle_sizes'.
func (op CallOp) OpBundleSizes() []int64 { return op.IntsAttr("op_bundle_sizes") }

// CConv returns the attribute 'CConv'.
func (op CallOp) CConv() int64 { return op.IntAttr("CConv") }

// ArgAttrs returns the attribute 'arg_attrs'.
func (op CallOp) ArgAttrs() []ir.Attr { return op.ArrayAttr("arg_attrs") }

// ResAttrs returns the attribute 'res_attrs'.
func (op CallOp) ResAttrs() []ir.Attr { return op.ArrayAttr("res_attrs") }

// NoInline returns the attribute 'no_inline'.
func (op CallOp) NoInline() bool { return op.HasAttr("no_inline") }

// AlwaysInline returns the attribute 'always_inline'.
func (op CallOp) AlwaysInline() bool { return op.HasAttr("always_inline") }

// NoUnwind returns the attribute 'no_unwind'.
func (op CallOp) NoUnwind() bool { return op.HasAttr("no_unwind") }

// WillReturn returns the attribute 'will_return'.
func (op CallOp) WillReturn() bool { return op.HasAttr("will_return") }

// MemoryEffects returns the attribute 'memory_effects'.
func (op CallOp) MemoryEffects() ir.Attr { return op.Attr("memory_effects") }

// Arg returns the operand 'arg'.
func (op CastOp) Arg() *ir.Value { return op.Operand(0) }

// Lhs returns the operand 'lhs'.
func (op CmpOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op CmpOp) Rhs() *ir.Value { return op.Operand(1) }

// Ptr returns the operand 'ptr'.
func (op CmpXchgOp) Ptr() *ir.Value { return op.Operand(0) }

// Cmp returns the operand 'cmp'.
func (op CmpXchgOp) Cmp() *ir.Value { return op.Operand(1) }

// Val returns the operand 'val'.
func (op CmpXchgOp) Val() *ir.Value { return op.Operand(2) }

// SuccessOrdering returns the attribute 'success_ordering'.
func (op CmpXchgOp) SuccessOrdering() int64 { return op.IntAttr("success_ordering") }

// FailureOrdering returns the attribute 'failure_ordering'.
func (op CmpXchgOp) FailureOrdering() int64 { return op.IntAttr("failure_ordering") }

// Weak returns the attribute 'weak'.
func (op CmpXchgOp) Weak() bool { return op.HasAttr("weak") }

// Alignment returns the attribute 'alignment'.
func (op CmpXchgOp) Alignment() int64 { return op.IntAttr("alignment") }

// Volatile returns the attribute 'volatile_'.
func (op CmpXchgOp) Volatile() bool { return op.HasAttr("volatile_") }

// Syncscope returns the attribute 'syncscope'.
func (op CmpXchgOp) Syncscope() string { return op.StringAttr("syncscope") }

// A returns the operand 'a'.
func (op ConstrainedFPTruncOp) A() *ir.Value { return op.Operand(0) }

// Roundingmode returns the attribute 'roundingmode'.
func (op ConstrainedFPTruncOp) Roundingmode() int64 { return op.IntAttr("roundingmode") }

// FpExceptionBehavior returns the attribute 'fpExceptionBehavior'.
func (op ConstrainedFPTruncOp) FpExceptionBehavior() int64 { return op.IntAttr("fpExceptionBehavior") }

// Lhs returns the operand 'lhs'.
func (op DivisionOp) Lhs() *ir.Value { return op.Operand(0) }

// Rhs returns the operand 'rhs'.
func (op DivisionOp) Rhs() *ir.Value { return op.Operand(1) }

// Vector returns the operand 'vector'.
func (op ExtractElementOp) Vector() *ir.Value { return op.Operand(0) }

// Position returns the operand 'position'.
func (op ExtractElementOp) Position() *ir.Value { return op.Operand(1) }

// Container returns the operand 'container'.
func (op ExtractValueOp) Container() *ir.Value { return op.Operand(0) }

// Ordering returns the attribute 'ordering'.
func (op FenceOp) Ordering() int64 { return op.IntAttr("ordering") }

// Syncscope returns the attribute 'syncscope'.
func (op FenceOp) Syncscope() string { return op.StringAttr("syncscope") }

// SymVisibility returns the attribute 'sym_visibility'.
func (op FuncOp) SymVisibility() string { return op.StringAttr("sym_visibility") }

// Passthrough returns the attribute 'passthrough'.
func (op FuncOp) Passthrough() []ir.Attr { return op.ArrayAttr("passthrough") }

// TargetCpu returns the attribute 'target_cpu'.
func (op FuncOp) TargetCpu() string { return op.StringAttr("target_cpu") }

// TargetFeatures returns the attribute 'target_features'.
func (op FuncOp) TargetFeatures() ir.Attr { return op.Attr("target_features") }

// OptimizeNone returns the attribute 'optimize_none'.
func (op FuncOp) OptimizeNone() bool { return op.HasAttr("optimize_none") }

// CConv returns the attribute 'CConv'.
func (op FuncOp) CConv() int64 { return op.IntAttr("CConv") }

// ArgAttrs returns the attribute 'arg_attrs'.
func (op FuncOp) ArgAttrs() []ir.Attr { return op.ArrayAttr("arg_attrs") }

// ResAttrs returns the attribute 'res_attrs'.
func (op FuncOp) ResAttrs() []ir.Attr { return op.ArrayAttr("res_attrs") }

// NoInline returns the attribute 'no_inline'.
func (op FuncOp) NoInline() bool { return op.HasAttr("no_inline") }

// AlwaysInline returns the attribute 'always_inline'.
func (op FuncOp) AlwaysInline() bool { return op.HasAttr("always_inline") }

// NoUnwind returns the attribute 'no_unwind'.
func (op FuncOp) NoUnwind() bool { return op.HasAttr("no_unwind") }

// WillReturn returns the attribute 'will_return'.
func (op FuncOp) WillReturn() bool { return op.HasAttr("will_return") }

// MemoryEffects returns the attribute 'memory_effects'.
func (op FuncOp) MemoryEffects() ir.Attr { return op.Attr("memory_effects") }

// SymName returns the attribute 'sym_name'.
func (op FuncOp) SymName() string { return op.StringAttr("sym_name") }

// Linkage returns the attribute 'linkage'.
func (op FuncOp) Linkage() int64 { return op.IntAttr("linkage") }

// Visibility returns the attribute 'visibility_'.
func (op FuncOp) Visibility() int64 { return op.IntAttr("visibility_") }

// UnnamedAddr returns the attribute 'unnamed_addr'.
func (op FuncOp) UnnamedAddr() int64 { return op.IntAttr("unnamed_addr") }

// Alignment returns the attribute 'alignment'.
func (op FuncOp) Alignment() int64 { return op.IntAttr("alignment") }

// Section returns the attribute 'section'.
func (op FuncOp) Section() string { return op.StringAttr("section") }

// DsoLocal returns the attribute 'dso_local'.
func (op FuncOp) DsoLocal() bool { return op.HasAttr("dso_local") }

// Data returns the attribute 'data'.
func (op FunctionListOp) Data() []ir.Attr { return op.ArrayAttr("data") }

// Base returns the operand 'base'.
func (op GEPOp) Base() *ir.Value { return op.Operand(0) }

// Indices returns the operands 'indices'.
func (op GEPOp) Indices() []*ir.Value { return op.Inputs("indices") }

// RawConstantIndices returns the attribute 'rawConstantIndices'.
func (op GEPOp) RawConstantIndices() []int64 { return op.IntsAttr("rawConstantIndices") }

// ElemType returns the attribute 'elem_type'.
func (op GEPOp) ElemType() ir.Type { return op.TypeAttr("elem_type") }

// NoWrapFlags returns the attribute 'noWrapFlags'.
func (op GEPOp) NoWrapFlags() int64 { return op.IntAttr("noWrapFlags") }

// Value returns the attribute 'value'.
func (op GlobalOp) Value() ir.Attr { return op.Attr("value") }

// AddrSpace returns the attribute 'addr_space'.
func (op GlobalOp) AddrSpace() int64 { return op.IntAttr("addr_space") }

// Constant returns the attribute 'constant'.
func (op GlobalOp) Constant() bool { return op.HasAttr("constant") }

// ThreadLocal returns the attribute 'thread_local_'.
func (op GlobalOp) ThreadLocal() bool { return op.HasAttr("thread_local_") }

// ExternallyInitialized returns the attribute 'externally_initialized'.
func (op GlobalOp) ExternallyInitialized() bool { return op.HasAttr("externally_initialized") }

// SymName returns the attribute 'sym_name'.
func (op GlobalOp) SymName() string { return op.StringAttr("sym_name") }

// Linkage returns the attribute 'linkage'.
func (op GlobalOp) Linkage() int64 { return op.IntAttr("linkage") }

// Visibility returns the attribute 'visibility_'.
func (op GlobalOp) Visibility() int64 { return op.IntAttr("visibility_") }

// UnnamedAddr returns the attribute 'unnamed_addr'.
func (op GlobalOp) UnnamedAddr() int64 { return op.IntAttr("unnamed_addr") }

// Alignment returns the attribute 'alignment'.
func (op GlobalOp) Alignment() int64 { return op.IntAttr("alignment") }

// Section returns the attribute 'section'.
func (op GlobalOp) Section() string { return op.StringAttr("section") }

// DsoLocal returns the attribute 'dso_local'.
func (op GlobalOp) DsoLocal() bool { return op.HasAttr("dso_local") }

// Vector returns the operand 'vector'.
func (op InsertElementOp) Vector() *ir.Value { return op.Operand(0) }

// Value returns the operand 'value'.
func (op InsertElementOp) Value() *ir.Value { return op.Operand(1) }

// Position returns the operand 'position'.
func (op InsertElementOp) Position() *ir.Value { return op.Operand(2) }

// Container returns the operand 'container'.
func (op InsertValueOp) Container() *ir.Value { return op.Operand(0) }

// Value returns the operand 'value'.
func (op InsertValueOp) Value() *ir.Value { return op.Operand(1) }

// A returns the operand 'a'.
func (op IsFPClassOp) A() *ir.Value { return op.Operand(0) }

// Bit returns the attribute 'bit'.
func (op IsFPClassOp) Bit() int64 { return op.IntAttr("bit") }

// Addr returns the operand 'addr'.
func (op MaskedLoadOp) Addr() *ir.Value { return op.Operand(0) }

// Mask returns the operand 'mask'.
func (op MaskedLoadOp) Mask() *ir.Value { return op.Operand(1) }

// Fallback returns the operand 'fallback', or nil.
func (op MaskedLoadOp) Fallback() *ir.Value { return op.Input("fallback") }

// Value returns the operand 'value'.
func (op MaskedStoreOp) Value() *ir.Value { return op.Operand(0) }

// Addr returns the operand 'addr'.
func (op MaskedStoreOp) Addr() *ir.Value { return op.Operand(1) }

// Mask returns the operand 'mask'.
func (op MaskedStoreOp) Mask() *ir.Value { return op.Operand(2) }

// Arg returns the operand 'arg', or nil.
func (op ReturnOp) Arg() *ir.Value { return op.Input("arg") }

// Condition returns the operand 'condition'.
func (op SelectOp) Condition() *ir.Value { return op.Operand(0) }

// TrueValue returns the operand 'trueValue'.
func (op SelectOp) TrueValue() *ir.Value { return op.Operand(1) }

// FalseValue returns the operand 'falseValue'.
func (op SelectOp) FalseValue() *ir.Value { return op.Operand(2) }

// FastmathFlags returns the attribute 'fastmathFlags'.
func (op SelectOp) FastmathFlags() int64 { return op.IntAttr("fastmathFlags") }

// V1 returns the operand 'v1'.
func (op ShuffleVectorOp) V1() *ir.Value { return op.Operand(0) }

// V2 returns the operand 'v2'.
func (op ShuffleVectorOp) V2() *ir.Value { return op.Operand(1) }

// Mask returns the attribute 'mask'.
func (op ShuffleVectorOp) Mask() []int64 { return op.IntsAttr("mask") }

// A returns the operand 'a'.
func (op SubvectorOp) A() *ir.Value { return op.Operand(0) }

// Pos returns the attribute 'pos'.
func (op SubvectorOp) Pos() int64 { return op.IntAttr("pos") }

// BranchWeights returns the attribute 'branch_weights'.
func (op SwitchOp) BranchWeights() []int64 { return op.IntsAttr("branch_weights") }
