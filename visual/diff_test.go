package visual

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// listingOf reads lines of the form "op parent|text".
func listingOf(text string) *Listing {
	listing := NewListing(strings.TrimPrefix(text, "\n"), ByOp)
	for i := range listing.Lines {
		line := &listing.Lines[i]
		ids, rest, _ := strings.Cut(line.Text, "|")
		if _, err := fmt.Sscan(ids, &line.Op, &line.Parent); err != nil {
			panic(err)
		}
		line.Text = rest
	}
	return listing
}

// changedRows describes each changed row, with its marked words in brackets.
func changedRows(table *Table) (described []string) {
	for _, row := range table.Rows(0, table.Len()) {
		if cell := row.Right; cell.Change != Same {
			text := cell.Text
			for _, mark := range slices.Backward(cell.Marks) {
				text = text[:mark[0]] + "[" + text[mark[0]:mark[1]] + "]" + text[mark[1]:]
			}
			described = append(described, fmt.Sprintf("%s %s", cell.Change, strings.TrimSpace(text+" "+cell.Note)))
		}
	}
	return described
}

func expectRows(t *testing.T, old, new *Listing, want ...string) {
	t.Helper()
	if got := changedRows(Compare(old, new).Unified()); !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTheHoistedOpMovesAndNotItsLoop(t *testing.T) {
	expectRows(t, listingOf(`
1 0|func {
2 1|  for {
3 2|    %a = mul
4 2|    %b = mul
5 2|    store
2 1|  }
1 0|}`), listingOf(`
1 0|func {
3 1|  %a = mul
4 1|  %b = mul
2 1|  for {
5 2|    store
2 1|  }
1 0|}`),
		"moved %a = mul moved from line 3", "moved %b = mul moved from line 4",
		"left %a = mul moved to line 2", "left %b = mul moved to line 3")
}

func TestABodyStaysWhenItsLoopIsReplaced(t *testing.T) {
	expectRows(t, listingOf(`
1 0|affine.for {
2 1|  store %x, %i
1 0|}`), listingOf(`
3 0|scf.for {
2 3|  store %y, %i
3 0|}`),
		"removed affine.for {", "added scf.for {", "was store [%x], %i", "edited store [%y], %i")
}

func TestTextIgnoresRenumberingButNotRewiring(t *testing.T) {
	expectRows(t, NewListing(`
%0 = my.one
%1 = my.two %0
%2 = my.three %1, %0
my.end %2, %1`, ByShape), NewListing(`
%0 = my.new
%1 = my.one
%2 = my.two %1
%3 = my.three %2, %1
my.end %3, %1`, ByShape),
		"added %0 = my.new", "was my.end %2, [%1]", "edited my.end %3, [%1]")
}

func TestUsersOfARewrittenOpAreTheSame(t *testing.T) {
	expectRows(t, NewListing("%0 = my.load 1\n%1 = my.twin\nmy.use %0, %1", ByShape),
		NewListing("%a = my.load 8\nmy.use %a, %a", ByShape),
		"was [%0] = my.load [1]", "edited [%a] = my.load [8]", "removed %1 = my.twin",
		"was my.use %0, [%1]", "edited my.use %a, [%a]")
}

func TestLinesDoNotMatchAcrossFunctions(t *testing.T) {
	expectRows(t, NewListing("a:\n load\n add\n store\nb:", ByText), NewListing("a:\nb:\n load\n add\n store", ByText),
		"removed load", "removed add", "removed store", "added load", "added add", "added store")
}

func TestEveryLayoutHoldsBothListingsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	generate := func(identity Identity) *Listing {
		listing := &Listing{Identity: identity}
		for range random.IntN(30) {
			text := fmt.Sprintf("%%%d = op%d", random.IntN(3), random.IntN(5))
			listing.Lines = append(listing.Lines, Line{Text: text, Op: Op(random.IntN(20)), Parent: Op(random.IntN(3))})
		}
		return listing
	}
	for trial := range 3000 {
		old, new := generate(Identity(trial%3)), generate(Identity(trial%3))
		table := Compare(old, new).SideBySide()
		var left, right strings.Builder
		for _, row := range table.Rows(0, table.Len()) {
			for side, cell := range map[*strings.Builder]*Cell{&left: row.Left, &right: row.Right} {
				if cell != nil {
					side.WriteString(cell.Text + "\n")
				}
			}
		}
		if left.String() != old.String() || right.String() != new.String() {
			t.Fatalf("trial %d: the diff of\n%s\nand\n%s\nshows\n%s\nand\n%s", trial, old, new, &left, &right)
		}
	}
}

func TestHunksSurroundChanges(t *testing.T) {
	var lines []string
	for i := range 100 {
		lines = append(lines, fmt.Sprint("line ", i))
	}
	old := NewListing(strings.Join(lines, "\n"), ByText)
	new := NewListing(strings.Join(slices.Delete(lines, 50, 51), "\n"), ByText)
	if hunks := Compare(old, new).Unified().Hunks(); !slices.Equal(hunks, []Range{{47, 54}}) {
		t.Errorf("hunks %v", hunks)
	}
}

func TestFunctionsAreFoundInIRAndAssembly(t *testing.T) {
	for text, want := range map[string][]Section{
		"module {\n  func.func private @a(i32)\n  tt.func @b() {\n    if {\n    }\n  ^bb1:\n  }\n}": {{"a", 1, 2}, {"b", 2, 7}},
		"\t.text\na:\n\tret\n.L1:\n\tret\nb:\n\tret":                                                {{"a", 1, 5}, {"b", 5, 7}},
	} {
		if got := NewListing(text, ByText).Functions(); !slices.Equal(got, want) {
			t.Errorf("%q has %v, want %v", text, got, want)
		}
	}
}

func TestLongTextsAreMatchedInFull(t *testing.T) {
	const count = 20_000
	var functions, edited, inline, hoisted, rest strings.Builder
	for i := range count {
		fmt.Fprintf(&functions, "func @f%d {\n  load\n  add\n  store\n}\n", i)
		fmt.Fprintf(&edited, "func @f%d {\n  load\n  load\n  add\n  store\n}\n", i)
		fmt.Fprintf(&inline, "constant %d\nload\nadd\nstore\n", i)
		fmt.Fprintf(&hoisted, "constant %d\n", i)
		rest.WriteString("load\nadd\nstore\n")
	}
	for _, test := range []struct {
		old, new string
		changes  int
	}{
		{functions.String(), edited.String(), count},
		{inline.String(), hoisted.String() + rest.String(), 2 * (count - 1)},
	} {
		table := Compare(NewListing(test.old, ByText), NewListing(test.new, ByText)).Unified()
		if got := len(changedRows(table)); got != test.changes {
			t.Errorf("%d rows changed, not %d", got, test.changes)
		}
	}
}

// No line is a landmark here, and the texts are many windows long.
func TestRepetitiveTextsAreMatchedNearlyInFull(t *testing.T) {
	const length = 20 * windowLength
	random := rand.New(rand.NewPCG(1, 1))
	var a, b []keyed
	for i := range int32(length) {
		a = append(a, keyed{lineKey(random.IntN(6)), i})
		if random.IntN(20) > 0 {
			b = append(b, keyed{a[i].key, int32(len(b))})
		}
	}
	matched, last := 0, cut{-1, -1}
	new(aligner).common(slices.Clone(a), slices.Clone(b), func(i, j int32) {
		if a[i].key == b[j].key && i != last.a && j != last.b {
			matched++
		}
		last = cut{i, j}
	})
	if matched < len(b)*99/100 {
		t.Errorf("%d of %d lines are matched", matched, len(b))
	}
}
