package visual

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/syntax"
)

// Formatting prints the source's IR with the source's own names, and puts back what the parser skipped. Each printed
// line stems from a line of the source: that of its op, its label or its closing brace. A comment that follows code goes
// after the last printed line that stems from there or earlier. A comment by itself, or a blank line, goes before the
// first that stems from later:
//
//	^loop:  // the top                 ^loop: // the top
//	%y=arith.addi %x,%x:i32       =>     %y = arith.addi %x, %x : i32
//	// again                             // again
//	cf.br ^loop                          cf.br ^loop

// Reformat returns a job's source as the printer lays it out, with its names, comments and blank lines. No module is added.
func Reformat(job Job) (string, error) {
	source := splitComments(job.Source)
	isDropped := regexp.MustCompile(`\bloc\s*\(|\{-#`)
	for _, line := range source {
		if isDropped.MatchString(line.code) {
			return "", errors.New("formatting would drop this source's locations or resources, so it was left alone")
		}
	}
	job.layout = &syntax.Layout{}
	given := newNames()
	module, err := job.Read(given.given)
	if err != nil {
		return "", errors.New("mend the error under Problems first")
	}
	given.sourceEnds()
	given.update(module)

	f := &formatter{source: source, layout: job.layout, startsOp: map[int]bool{}}
	printed := f.print(module, given)
	f.placeAliases(printed)
	for i, line := range printed {
		next := len(source) + 1
		if i+1 < len(printed) {
			next = int(printed[i+1].Source)
		}
		f.write(line, next)
	}
	f.writeSkipped(len(source)+1, "")
	return strings.TrimRight(strings.Join(f.lines, "\n"), "\n") + "\n", nil
}

type formatter struct {
	source   []sourceLine
	layout   *syntax.Layout
	startsOp map[int]bool // by the number of a line of the source

	passed int // how many lines of the source have given up their comments
	lines  []string
}

// print returns the module's lines, each with the line of the source that it stems from.
func (f *formatter) print(module *ir.Op, given *names) (lines []Line) {
	numbers := map[ir.OpID]Op{}
	for op := range module.Walk() {
		numbers[op.ID()] = Op(len(numbers) + 1)
		f.startsOp[int(op.Loc.Line)] = true
	}
	printer := &run{number: func(id ir.OpID) Op { return numbers[id] }}
	listing := printer.print(module, syntax.PrintOptions{Name: given.name, Label: f.labelling()})

	marks := f.landmarks(printer.number)
	isModuleImplied := module.Loc.Line == 0
	for _, line := range listing.Lines {
		mark := landmark{line.Op, firstWord(line)}
		switch {
		case line.Op == 0: // an alias, which is placed later
		case line.Op == numbers[module.ID()] && isModuleImplied:
			continue
		case len(marks[mark]) > 0:
			line.Source, marks[mark] = int32(marks[mark][0]), marks[mark][1:]
		}
		if strings.HasPrefix(mark.word, "^") {
			line.Text, _, _ = strings.Cut(line.Text, "  //") // the printer's list of predecessors
		}
		if isModuleImplied {
			line.Text = strings.TrimPrefix(line.Text, "  ")
		}
		lines = append(lines, line)
	}
	return lines
}

// labelling returns the source's label for each block. Only an entry block may lack one.
func (f *formatter) labelling() func(*ir.Block) string {
	type labelIn struct {
		region *ir.Region
		name   string
	}
	names, isTaken := map[*ir.Block]string{}, map[labelIn]bool{}
	for _, label := range f.layout.Labels {
		names[label.Block], isTaken[labelIn{label.Block.Region(), label.Name}] = label.Name, true
	}
	return func(block *ir.Block) string {
		if name, isLabelled := names[block]; isLabelled {
			return name
		}
		number := 0
		for isTaken[labelIn{block.Region(), "bb" + strconv.Itoa(number)}] {
			number++
		}
		return "bb" + strconv.Itoa(number)
	}
}

// A landmark is a line of an op that starts with a label or a closing brace.
type landmark struct {
	op   Op
	word string
}

// landmarks returns the lines at which the source has each landmark, in order.
func (f *formatter) landmarks(number func(ir.OpID) Op) map[landmark][]int {
	marks := map[landmark][]int{}
	add := func(owner *ir.Op, word string, line int) {
		if owner != nil {
			mark := landmark{number(owner.ID()), word}
			marks[mark] = append(marks[mark], line)
		}
	}
	for _, label := range f.layout.Labels {
		add(label.Block.Parent(), "^"+label.Name, label.Line)
	}
	for _, end := range f.layout.Ends {
		add(end.Region.Parent(), "}", end.Line)
	}
	return marks
}

func firstWord(line Line) string {
	text := line.trimmed()
	if end := strings.IndexAny(text, " (),:"); end >= 0 {
		return text[:end]
	}
	return text
}

// write adds a printed line with the comments above it and after it. The next one stems from the line next.
func (f *formatter) write(line Line, next int) {
	indent := line.Text[:indentOf(line.Text)]
	if firstWord(line) == "}" {
		indent += "  "
	}
	f.writeSkipped(int(line.Source), indent)
	// An op may have taken several lines. They end at one that the printer leaves out, as it does an empty scf.yield.
	for ; f.passed+1 < next; f.passed++ {
		number, own := f.passed+1, f.source[f.passed]
		startsOther := number > int(line.Source) && f.startsOp[number]
		if own.code == "" || own.definesAlias() || startsOther {
			break
		}
		if own.comment != "" {
			line.Text += " " + own.comment
		}
	}
	f.lines = append(f.lines, line.Text)
}

// writeSkipped adds the comments and blank lines that are left before a line of the source.
func (f *formatter) writeSkipped(before int, indent string) {
	for ; f.passed+1 < before; f.passed++ {
		line := f.source[f.passed]
		followsText := len(f.lines) > 0 && f.lines[len(f.lines)-1] != ""
		if line.comment != "" {
			f.lines = append(f.lines, indent+line.comment)
		} else if line.code == "" && followsText {
			f.lines = append(f.lines, "")
		}
	}
}

// A sourceLine has its code, in which strings are left empty, apart from its comment.
type sourceLine struct{ whole, code, comment string }

func (l sourceLine) definesAlias() bool {
	name, _, isDefinition := strings.Cut(l.code, "=")
	return isDefinition && strings.IndexAny(name, "#!") == 0 && !strings.ContainsAny(name, "<,")
}

func splitComments(source string) (lines []sourceLine) {
	for line := range strings.Lines(source) {
		lines = append(lines, splitComment(line))
	}
	return lines
}

func splitComment(line string) sourceLine {
	var code []byte
	quoted := false
	for i := 0; i < len(line); i++ {
		switch {
		case line[i] == '"':
			quoted = !quoted
			code = append(code, '"')
		case quoted && line[i] == '\\':
			i++
		case quoted:
		case strings.HasPrefix(line[i:], "//"):
			return sourceLine{strings.TrimSpace(line), strings.TrimSpace(string(code)), strings.TrimSpace(line[i:])}
		default:
			code = append(code, line[i])
		}
	}
	return sourceLine{whole: strings.TrimSpace(line), code: strings.TrimSpace(string(code))}
}
