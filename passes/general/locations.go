package general

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
	"github.com/irscope/irscope/passes"
)

// StripDebugInfo forgets locations. An op's line in the source stays, for errors and the explorer.
var StripDebugInfo = &passes.Pass{
	Name:        "strip-debuginfo",
	Summary:     "Makes the location of every op and argument unknown.",
	OnLocations: true,
	Run: func(r *passes.Run) error {
		r.Try("strip-locations", r.Op, func() bool {
			for op := range r.Op.Walk() {
				r.Modify(op, func() { stripLocations(op) })
			}
			return true
		})
		return nil
	},
}

func stripLocations(op *ir.Op) {
	op.Loc.Attr = nil
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				arg.SetLoc(ir.Loc{Line: arg.Loc().Line, Col: arg.Loc().Col})
			}
		}
	}
}

// SnapshotOpLocations points locations at a printed copy of the IR.
var SnapshotOpLocations = &passes.Pass{
	Name:        "snapshot-op-locations",
	Summary:     "Prints the IR to a file, and gives each op its place in that file as its location.",
	OnLocations: true,
	On:          passes.Module,
	Options: []passes.Option{
		{Name: "filename", Kind: passes.String, Doc: "The file to write. Without one, only the locations change."},
		{Name: "tag", Kind: passes.String, Doc: "Keep the old locations, and fuse the new ones with them under this name."},
	},
	Run: snapshotLocations,
}

func snapshotLocations(r *passes.Run) error {
	var spans syntax.Spans
	text := syntax.String(r.Op, syntax.PrintOptions{Spans: &spans})
	file, tag := r.Text("filename"), r.Text("tag")
	if file != "" && r.Manager.Untrusted {
		return errors.New("snapshot-op-locations can't write a file here")
	}
	if file != "" {
		if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
			return err
		}
	}
	r.Try("snapshot-locations", r.Op, func() bool {
		line, counted := 1, 0
		for _, span := range spans.Ops {
			line += strings.Count(text[counted:span.Start], "\n")
			counted = span.Start
			column := span.Start - strings.LastIndexByte(text[:span.Start], '\n') - 1
			location := ir.NewFileLocation(cmp.Or(tag, file, "snapshot"), int64(line), int64(column))
			if tag != "" {
				location = ir.NewFusedLocation(nil, span.Op.Loc.Location(), location)
			}
			r.Modify(span.Op, func() { span.Op.Loc.Attr = location })
		}
		return true
	})
	return nil
}
