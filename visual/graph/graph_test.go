package graph

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irscope/irscope/driver"
	"github.com/irscope/irscope/ir"
	"github.com/irscope/irscope/ir/dialect/scf"
	"github.com/irscope/irscope/passes"
	"github.com/irscope/irscope/visual"
)

func drawn(t *testing.T, source string, options Options) string {
	t.Helper()
	compilation := visual.Compile(visual.Job{Registry: driver.Standard(), Source: source, Manual: true, Doing: func(string) {}})
	defer compilation.Close()
	text, err := Draw(t.Context(), compilation, 0, options)
	if err != nil {
		t.Fatal(err, compilation.Err())
	}
	return text
}

// edgesOf returns a graph's edges that have an attribute, as "from > to: label". A node goes by the first word of
// its last line in control flow, and of its first elsewhere.
func edgesOf(graph, attribute string, byLastLine bool) (edges []string) {
	names := map[string]string{}
	for _, node := range regexp.MustCompile(`(?m)^(n\d+) \[label="(.*?)\\l" class`).FindAllStringSubmatch(graph, -1) {
		lines := strings.Split(node[2], `\l`)
		if byLastLine {
			slices.Reverse(lines)
		}
		_, op, hasResults := strings.Cut(lines[0], " = scf.")
		if hasResults {
			lines[0] = "scf." + op
		}
		names[node[1]] = strings.Fields(strings.TrimPrefix(lines[0], "a call through "))[0]
	}
	for _, edge := range regexp.MustCompile(`(?m)^(n\d+) -> (n\d+) \[(.*?)(?: label=" (.*)")?\]$`).FindAllStringSubmatch(graph, -1) {
		if strings.Contains(edge[0], "dir=back") {
			edge[1], edge[2] = edge[2], edge[1]
		}
		if strings.Contains(edge[0], attribute) {
			edges = append(edges, strings.TrimSuffix(names[edge[1]]+" > "+names[edge[2]]+": "+edge[4], ": "))
		}
	}
	return edges
}

func expectEdges(t *testing.T, got []string, want ...string) {
	t.Helper()
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("got the edges\n%q, want\n%q", got, want)
	}
}

func TestValuesFlowIntoArgumentsAndResults(t *testing.T) {
	for body, want := range map[string][]string{
		`%r = scf.for %i = %n to %m step %n iter_args(%sum = %n) -> index {
		   %next = arith.addi %sum, %i : index
		   scf.yield %next : index
		 }`: {"scf.for > %i", "scf.for > %sum", "scf.for > %r", "scf.yield > %sum", "scf.yield > %r"},
		`%r = scf.while (%before = %n) : (index) -> index {
		   scf.condition(%c) %before : index
		 } do {
		 ^bb0(%after: index):
		   scf.yield %after : index
		 }`: {"scf.while > %before", "scf.condition > %after", "scf.condition > %r", "scf.yield > %before"},
		`cf.br ^head(%n : index)
		 ^head(%i: index):
		   cf.cond_br %c, ^head(%i : index), ^end(%i : index)
		 ^end(%r: index):
		   vector.print %r : index`: {"cf.br > %i", "cf.cond_br > %i", "cf.cond_br > %r"},
		`%r = affine.parallel (%i) = (0) to (%n) reduce ("ori") -> i1 {
		   affine.yield %c : i1
		 }`: {"affine.yield > %r"},
	} {
		source := "func.func @f(%n: index, %m: index, %c: i1) {\n" + body + "\nreturn }"
		expectEdges(t, edgesOf(drawn(t, source, Options{Kind: "data"}), "dashed", false), want...)
	}
}

func TestEachChoiceOfControlIsLabelled(t *testing.T) {
	graph := drawn(t, `func.func @switch(%c: i1) {
  cf.switch %c : i1, [default: ^a, 0: ^b]
^a:
  cf.cond_br %c, ^a, ^b
^b:
  return
}
func.func @structured(%c: i1, %n: index) {
  scf.if %c {
    scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  }
  scf.index_switch %n case 7 { scf.yield } default { affine.parallel (%i) = (0) to (%n) {} }
  return
}`, Options{Kind: "control"})
	expectEdges(t, edgesOf(graph, "label", true),
		"cf.switch > cf.cond_br: default", "cf.switch > return: case false",
		"cf.cond_br > cf.cond_br: true", "cf.cond_br > return: false",
		"scf.if > scf.while: true", "scf.if > scf.index_switch: false",
		"scf.condition(%c) > scf.yield: true", "scf.condition(%c) > scf.yield: false",
		"scf.index_switch > scf.yield: case 7", "scf.index_switch > affine.parallel: default",
		"affine.parallel > affine.yield: first trip", "affine.parallel > scf.yield: no trip",
		"affine.yield > affine.yield: next trip", "affine.yield > scf.yield: done")
}

func TestCalls(t *testing.T) {
	const source = `func.func private @taken()
func.func private @unlike(i1)
func.func private @never()
func.func @apply(%given: () -> ()) {
  call_indirect %given() : () -> ()
  return
}
func.func @main() {
  %known = constant @taken : () -> ()
  %other = constant @unlike : (i1) -> ()
  call_indirect %known() : () -> ()
  call @apply(%known) : (() -> ()) -> ()
  return
}`
	ofApply := []string{"@main > @apply", "@apply > %given", "%given > @taken: may call"}
	expectEdges(t, edgesOf(drawn(t, source, Options{Kind: "calls"}), "", false),
		append([]string{"@main > %known", "%known > @taken"}, ofApply...)...)
	narrowed := drawn(t, source, Options{Kind: "calls", Function: "apply"})
	expectEdges(t, edgesOf(narrowed, "", false), ofApply...)
	if strings.Contains(narrowed, "@never") {
		t.Error(narrowed)
	}
}

func TestCaptionsOwnUp(t *testing.T) {
	nest := func(size, body string) string {
		return strings.ReplaceAll(`func.func @f(%a: !m, %b: !m, %n: index) {
  affine.for %i = 0 to SIZE { affine.for %j = 0 to SIZE { affine.for %k = 0 to SIZE {`+body+`}}}
  return
}
func.func private @g()`, "SIZE", size)
	}
	const product = `%x = affine.load %a[%i, %k] : !m
%y = affine.load %a[%k, %j] : !m
%z = affine.load %b[%i, %j] : !m
affine.store %z, %b[%i, %j] : !m`
	for _, test := range []struct{ source, has, lacks string }{
		{nest("32", product), "A dot stands for all the trips", "Only the first"},
		{nest("32", product), `label="64"`, "Unknown sizes"},
		{nest("256", product), "Only the first", "not drawn"},
		{nest("%n", product), "Unknown sizes are taken to be 8", "in part"},
		{nest("2", product), "more arrows if %b overlaps %a", "in part"},
		{nest("2", "affine.parallel (%p) = (0) to (2) {}"), "another order", "not drawn"},
		{nest("0", product), "it makes no trip", "placed"},
		{nest("2", "func.call @g() : () -> ()"), "may touch", "placed"},
		{nest("2", "%p = arith.muli %i, %j : index\n%x = memref.load %a[%p, %p] : !m"), "a bound, a condition", "placed"},
		{nest("2", "%own = memref.alloca() : memref<f32>\n%x = affine.load %own[] : memref<f32>"), "it makes buffers", "placed"},
	} {
		graph := drawn(t, "!m = memref<256x256xf32>\n"+test.source, Options{Kind: "iterations"})
		graph = strings.ReplaceAll(graph, ` \l`, " ")
		if !strings.Contains(graph, test.has) || strings.Contains(graph, test.lacks) {
			t.Errorf("want %q and not %q in\n%s", test.has, test.lacks, graph)
		}
	}
}

func TestInvalidIRHasOnlyDataFlow(t *testing.T) {
	registry := driver.Standard()
	registry.Passes = append(registry.Passes, &passes.Pass{Name: "spoil", Run: func(r *passes.Run) error {
		r.At = ir.AtStart(r.Op.Body().First().Body())
		hollow := r.Create(scf.For, ir.State{})
		hollow.Region(0).Insert(&ir.Block{}, nil)
		return nil
	}})
	job := visual.Job{Registry: registry, Source: "func.func @f() { return }", Pipeline: "--spoil", Doing: func(string) {}}
	compilation := visual.Compile(job)
	defer compilation.Close()
	for kind, want := range map[string]error{"data": nil, "control": visual.ErrInvalid, "iterations": visual.ErrInvalid} {
		if _, err := Draw(t.Context(), compilation, 1, Options{Kind: kind}); !errors.Is(err, want) {
			t.Errorf("%s: %v", kind, err)
		}
	}
}
