// Package transform defines schedules: IR that says how to transform other IR,
// the payload. Its values are handles, which point at payload ops or values,
// and parameters, which hold attributes. Package passes/transform runs it.
//
// The effect that a definition declares on a handle says what the op does:
// it reads the payload, changes it, or consumes the handle, which frees it.
//
// Other packages add ops to the dialect through an [Extension]:
//
//	var stepOps ir.OpList
//	var Steps = transform.Extension(&stepOps)
//	var Mirror = stepOps.Add(transform.NewStep("toy.mirror", "Mirrors each target.", transform.Consumes,
//		&ir.OpDef{Results: transform.Handles("mirrored")}))
package transform

import "github.com/irscope/irscope/ir"

// Name is that of the dialect, and of its extensions.
const Name = "transform"

// The discardable attributes of the dialect.
const (
	// WithNamedSequenceAttr lets a module hold a [NamedSequence].
	WithNamedSequenceAttr = "transform.with_named_sequence"
	// ConsumedAttr marks an argument that a [NamedSequence] consumes.
	ConsumedAttr = "transform.consumed"
	// TargetTagAttr names a payload op, so that a schedule can start from it.
	TargetTagAttr = "transform.target_tag"
)

var ops ir.OpList

// Dialect is the transform dialect.
var Dialect = ir.NewDialect(ir.Dialect{
	Name:    Name,
	Summary: "Schedules: ops that match, tile, fuse and vectorize the ops of a program.",
	Ops:     &ops,
	Types:   []*ir.TypeDef{AnyOpType, OpType, AnyValueType, AnyParamType, ParamType},
})

// Extension returns a dialect that adds ops to this one.
func Extension(ops *ir.OpList) *ir.Dialect { return ir.NewDialect(ir.Dialect{Name: Name, Ops: ops}) }

// IsPart reports whether an op belongs to the dialect, or to one of its extensions.
func IsPart(op *ir.Op) bool { return op.Def.DialectName() == Name && !op.Has(ir.Unregistered) }
