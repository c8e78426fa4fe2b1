package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/ir"
)

type runJob struct {
	*loweringJob
	options codegen.RunOptions
}

func runRun(inv *invocation) error {
	j, f := &runJob{loweringJob: newLoweringJob(inv)}, inv.flags
	f.StringVar(&j.options.Entry, "e", "main", "Run the function with this `name`.")
	j.choice("engine", "What runs the program", "native")
	resultType := j.choice("entry-point-result", "Print the function's result, unless this is void", "auto", "void", "i32", "i64", "f32")
	f.DurationVar(&j.options.Time, "time-limit", codegen.DefaultTime, "Stop the program after this `time`.")
	mebibytes := f.Int64("memory-limit", codegen.DefaultMemory>>20, "Give the program this many `MiB` of memory.")
	f.String("shared-libs", "", "") // mlir-runner's utility libraries are built in
	module, err := j.load()
	if err != nil {
		return err
	}
	defer j.finish()
	out := bufio.NewWriter(j.stdout)
	j.options.Stdout, j.options.Memory = out, *mebibytes<<20
	result, err := j.runNative(module)
	if *resultType != "void" {
		printResult(out, result)
	}
	if flushErr := out.Flush(); err == nil || errors.Is(err, errReported) {
		return errors.Join(err, flushErr)
	}
	if ir.Is[*ir.Diagnostic](err) {
		return j.source.fail(err)
	}
	return err
}

func (j *runJob) runNative(module *ir.Op) (ir.Attr, error) {
	if err := j.target.CanRun(); err != nil {
		return nil, err
	}
	program, err := j.compile(module, codegen.Options{})
	if err != nil {
		return nil, err
	}
	return program.Run(j.ctx, j.options)
}

// printResult prints what the entry function returned, if anything, as mlir-runner does.
func printResult(out io.Writer, result ir.Attr) {
	switch result := result.(type) {
	case *ir.IntAttr:
		fmt.Fprintf(out, "%s\n", result.Value.AppendDecimal(nil, ir.Width(result.Type()) > 1))
	case *ir.FloatAttr:
		fmt.Fprintf(out, "%e\n", result.Value.Float64())
	}
}
