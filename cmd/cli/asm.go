package cli

import (
	"fmt"
	"io"

	"github.com/irscope/irscope/codegen"
)

func runAsm(inv *invocation) error {
	j := newLoweringJob(inv)
	output := j.flags.String("o", "-", "Write to this `file`.")
	emit := j.choice("emit", "Write assembly, or an ELF object", "asm", "obj")
	syntax := j.choice("syntax", "The syntax of x86 assembly", "intel", "att")
	j.flags.BoolVar(&j.autoVectorize, "auto-vectorize", false,
		"Let the back end vectorize simple scalar loops, as -O does too.")
	stages := j.flags.Bool("print-stages", false, "Print the code after each stage of the back end to standard error.")
	module, err := j.load()
	if err != nil {
		return err
	}
	defer j.finish()
	options := codegen.Options{Source: j.source.text}
	if *stages {
		options.Observe = j.printStage
	}
	program, err := j.compile(module, options)
	if err != nil {
		return err
	}
	return j.withOutput(*output, func(out io.Writer) error {
		switch {
		case *emit == "asm" && *syntax == "att":
			return j.source.fail(program.WriteAssembly(out, codegen.ATT))
		case *emit == "asm":
			return j.source.fail(program.WriteAssembly(out, codegen.Intel))
		}
		object, err := program.Object()
		if err != nil {
			return j.source.fail(err)
		}
		_, err = out.Write(object)
		return err
	})
}

func (j *job) printStage(stage codegen.Stage) {
	text := []byte("// -----// After " + stage.Name + " //----- //\n")
	for _, line := range stage.Lines {
		text = append(append(text, line.Text...), '\n')
	}
	fmt.Fprintf(j.stderr, "%s\n", text)
}
