package passes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Step is one pass of a pipeline, with its settings.
type Step struct {
	Pass    *Pass
	Options Options
	// Nesting names the ops, from below the top module inward, that the pass
	// runs on. "any" stands for every isolated op.
	Nesting []string
	// Automatic marks a step that the user did not ask for.
	Automatic bool
	// Note, if any, is for the user: that the pass has a new name, say.
	Note string
}

// A Pipeline is passes in the order in which they run. A nested pipeline is
// flattened: each of its passes runs on all its ops before the next starts.
type Pipeline []*Step

// Step returns a step of the named pass.
func (r *Registry) Step(name, options string) (*Step, error) {
	pass, note, err := r.resolve(name)
	if err != nil {
		return nil, err
	}
	parsed, err := ParseOptions(pass, options)
	return &Step{Pass: pass, Options: parsed, Note: cmp.Or(note, parsed.note)}, err
}

// IsPassFlag reports whether a command-line argument names a pass, now or formerly.
func (r *Registry) IsPassFlag(arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return strings.HasPrefix(arg, "-") && (isPipelineFlag(name) || r.Pass(name) != nil)
}

func isPipelineFlag(name string) bool { return name == "pass-pipeline" || name == "p" }

// ParseFlags reads a pipeline from pass flags and --pass-pipeline.
func (r *Registry) ParseFlags(args []string) (pipeline Pipeline, err error) {
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		var steps Pipeline
		switch {
		case !strings.HasPrefix(args[i], "-"):
			steps, err = r.ParsePipeline(args[i])
		case !isPipelineFlag(name):
			var step *Step
			step, err = r.Step(name, value)
			steps = Pipeline{step}
		case hasValue:
			steps, err = r.ParsePipeline(value)
		case i+1 < len(args):
			i++
			steps, err = r.ParsePipeline(args[i])
		default:
			err = errors.New("--pass-pipeline needs a pipeline, such as 'builtin.module(cse)'")
		}
		if err != nil {
			return nil, err
		}
		pipeline = append(pipeline, steps...)
	}
	return pipeline, nil
}

// Parse reads PASSES from one string, as a shell would split it: with quotes,
// continued lines, and comments from # to the end of the line.
func (r *Registry) Parse(text string) (Pipeline, error) {
	var clean strings.Builder
	for line := range strings.Lines(text) {
		line = withoutComment(line)
		clean.WriteString(strings.TrimSuffix(strings.TrimRightFunc(line, unicode.IsSpace), `\`) + " ")
	}
	plain := strings.NewReplacer("\u00a0", " ", "\uFEFF", "",
		"“", `"`, "”", `"`, "‘", "'", "’", "'", "–", "--", "—", "--")
	args := splitTopLevel(plain.Replace(clean.String()), " \t")
	for i := range args {
		args[i] = unquoteFlag(args[i])
	}
	return r.ParseFlags(args)
}

// ParsePipeline reads the textual form: builtin.module(cse, func.func(canonicalize{top-down=false})).
func (r *Registry) ParsePipeline(text string) (Pipeline, error) {
	text = strings.TrimSpace(unwrap(strings.TrimSpace(text)))
	for _, top := range []string{"builtin.module", "any"} {
		if body, ok := strings.CutPrefix(text, top+"("); ok && indexTopLevel(body, ")") == len(body)-1 {
			text = body[:len(body)-1]
			break
		}
	}
	return r.parseNested(text, nil)
}

const maxPipelineNesting = 32

func (r *Registry) parseNested(text string, nesting []string) (pipeline Pipeline, err error) {
	if len(nesting) > maxPipelineNesting {
		return nil, fmt.Errorf("the pipeline nests deeper than the limit of %d levels", maxPipelineNesting)
	}
	for _, element := range splitTopLevel(text, ",") {
		steps, err := r.parseElement(strings.TrimSpace(element), nesting)
		if err != nil {
			return nil, err
		}
		pipeline = append(pipeline, steps...)
	}
	return pipeline, nil
}

// parseElement reads pass, pass{options} or op(pipeline).
func (r *Registry) parseElement(element string, nesting []string) (Pipeline, error) {
	if element == "" {
		return nil, nil
	}
	end := indexTopLevel(element, "({")
	name, rest := strings.TrimSpace(element[:end]), element[end:]
	isNested := strings.HasPrefix(rest, "(") && indexTopLevel(rest[1:], ")") == len(rest)-2
	if isNested {
		return r.parseNested(rest[1:len(rest)-1], append(slices.Clip(nesting), name))
	}
	hasOptions := strings.HasPrefix(rest, "{") && unwrap(rest) != rest
	if rest != "" && !hasOptions {
		return nil, fmt.Errorf("the brackets in '%s' do not match, or a ',' is missing after them", element)
	}
	step, err := r.Step(name, rest)
	if err != nil {
		return nil, err
	}
	step.Nesting = nesting
	return Pipeline{step}, step.checkAnchor()
}

func (s *Step) checkAnchor() error {
	if n := len(s.Nesting); s.Pass.On == Module && n > 0 && s.Nesting[n-1] != "builtin.module" {
		return fmt.Errorf("%s runs on modules, so it can't be nested in %s(...)", s.Pass.Name, s.Nesting[n-1])
	}
	return nil
}

// String returns the step as an element of a textual pipeline.
func (s *Step) String() string {
	text, nesting := s.Pass.Name, s.Nesting
	if options := s.Options.String(); options != "" {
		text += "{" + options + "}"
	}
	if s.Pass.On == Function && len(nesting) == 0 {
		nesting = []string{"func.func"}
	}
	for _, name := range slices.Backward(nesting) {
		text = name + "(" + text + ")"
	}
	return text
}

// String returns the pipeline in its textual form.
func (p Pipeline) String() string {
	elements := make([]string, len(p))
	for i, step := range p {
		elements[i] = step.String()
	}
	return "builtin.module(" + strings.Join(elements, ",") + ")"
}

// Flags returns the pipeline as arguments for a shell: a flag for each pass
// or, if any is nested, one --pass-pipeline.
func (p Pipeline) Flags() string {
	flags := make([]string, len(p))
	for i, step := range p {
		if len(step.Nesting) > 0 {
			return Flag("pass-pipeline", p.String())
		}
		flags[i] = Flag(step.Pass.Name, step.Options.String())
	}
	return strings.Join(flags, " ")
}
