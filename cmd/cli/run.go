package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/irscope/irscope/codegen"
	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/interp"
	"github.com/irscope/irscope/passes/interpret"
)

type runJob struct {
	*loweringJob
	options codegen.RunOptions
}

func runRun(inv *invocation) error {
	j, f := &runJob{loweringJob: newLoweringJob(inv)}, inv.flags
	f.StringVar(&j.options.Entry, "e", "main", "Run the function with this `name`.")
	engine := j.choice("engine", "What runs the program", "native", "interp")
	resultType := j.choice("entry-point-result", "Print the function's result, unless this is void",
		"auto", "void", "i32", "i64", "f32")
	f.DurationVar(&j.options.Time, "time-limit", codegen.DefaultTime, "Stop the program after this `time`.")
	mebibytes := f.Int64("memory-limit", codegen.DefaultMemory>>20, "Give the program this many `MiB` of memory.")
	f.BoolVar(&j.autoVectorize, "auto-vectorize", true, "Let the back end vectorize simple scalar loops (the default).")
	f.Func("shared-libs", "", checkLibraries)
	module, err := j.load()
	if err != nil {
		return err
	}
	defer j.finish()
	out := bufio.NewWriter(j.stdout)
	j.options.Stdout, j.options.Memory = out, *mebibytes<<20
	run := j.runNative
	if *engine == "interp" {
		run = j.interpret
	} else if err := j.target.CanRun(); err != nil {
		fmt.Fprintf(j.stderr, "note: %v; interpreting instead\n", err)
		run = j.interpret
	}
	result, err := run(module)
	if *resultType != "void" {
		printResult(out, result)
	}
	flushErr := out.Flush() // first, so that an error follows what the program printed
	if err == nil || errors.Is(err, errReported) {
		return errors.Join(err, flushErr)
	}
	if errors.As(err, new(*ir.Diagnostic)) {
		return j.source.fail(err)
	}
	return err
}

// builtInLibrary matches the libraries whose functions the runtime stands in for: mlir-runner's utilities, and C's own.
var builtInLibrary = regexp.MustCompile(`^(lib)?(mlir_(c_)?runner_utils|mlir_float16_utils|c|m)\.(so(\.[\w.]+)?|dylib|dll)$`)

// checkLibraries refuses any other library, since a program would run without its functions.
func checkLibraries(list string) error {
	for path := range strings.SplitSeq(list, ",") {
		if path != "" && !builtInLibrary.MatchString(filepath.Base(path)) {
			return fmt.Errorf("run loads no libraries, and has only mlir-runner's utilities built in; "+
				"to use %s, link the output of asm --emit=obj with it", filepath.Base(path))
		}
	}
	return nil
}

func (j *runJob) runNative(module *ir.Op) (ir.Attr, error) {
	program, err := j.compile(module, codegen.Options{Sandboxed: true})
	if err != nil {
		return nil, err
	}
	return program.Run(j.ctx, j.options)
}

func (j *runJob) interpret(module *ir.Op) (ir.Attr, error) {
	if _, err := driver.Prepare(j.ctx, j.manager(module), module, j.recipe()); err != nil {
		return nil, j.source.fail(err)
	}
	ctx, cancel := context.WithTimeout(j.ctx, j.options.Time)
	defer cancel()
	options := interp.Options{Stdout: j.options.Stdout, Memory: j.options.Memory}
	return interpret.Of(j.registry).Run(ctx, module, j.options.Entry, options)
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
