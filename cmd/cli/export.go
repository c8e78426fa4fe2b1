package cli

import (
	"io"
	"os"

	"github.com/irscope/irscope/session"
	"github.com/irscope/irscope/session/api"
	"github.com/irscope/irscope/web"
)

func runExport(inv *invocation) error {
	var document api.Document
	f := inv.flags
	output := f.String("o", "", "Write the page to this `file`.")
	patternsFile := f.String("patterns", "", "Read the patterns for --apply-patterns from this PDLL or PDL `file`.")
	f.StringVar(&document.Target, "target", "", "Generate code for this `target`.")
	f.BoolVar(&document.Optimize, "O", false, "Also tile, fuse and vectorize.")
	f.BoolVar(&document.Manual, "no-lowering", false, "Stop after PASSES.")
	pipeline, file, err := inv.parseWithPasses()
	if err != nil {
		return err
	}
	source, err := inv.read(file)
	if err != nil {
		return err
	}
	document.Source, document.Pipeline = source.text, pipeline.Flags()
	if *patternsFile != "" {
		patterns, err := os.ReadFile(*patternsFile)
		if err != nil {
			return err
		}
		document.Patterns = string(patterns)
	}
	compilation := session.New(session.Host{Registry: inv.registry, WritePage: web.Export}, document)
	defer compilation.Close()
	// A failed compilation is still worth looking at, so its errors follow the page.
	if err := inv.withOutput(*output, func(w io.Writer) error { return compilation.Export(inv.ctx, w, nil) }); err != nil {
		return err
	}
	return source.fail(compilation.Err())
}
