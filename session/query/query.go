// Package query describes ops in a few words, for the goals of exercises:
//
//	arith.divsi or llvm.sdiv in loop
//	memref.load using memref.subview in @pick
//
// A query looks at the IR and not at its text, so names, layout and the order of unrelated ops do not matter to it.
package query

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/irscope/irscope/ir"
)

// A Query is the conditions that one op must all meet.
type Query []condition

type condition func(op *ir.Op) bool

// Parse reads some kinds of op, and then any number of clauses, each of which starts with a keyword.
// It refuses the name of an op that one of the dialects should have, and lacks.
func Parse(text string, dialects ir.Registry) (Query, error) {
	var query Query
	keyword, words := "", strings.Fields(text)
	for {
		end := slices.IndexFunc(words, isKeyword)
		if end < 0 {
			end = len(words)
		}
		clause, err := parseClause(keyword, strings.Join(words[:end], " "), dialects)
		if err != nil {
			return nil, err
		}
		query = append(query, clause)
		if end == len(words) {
			return query, nil
		}
		keyword, words = words[end], words[end+1:]
	}
}

func isKeyword(word string) bool {
	return word == "in" || word == "using" || word == "giving" || word == "with"
}

func parseClause(keyword, text string, dialects ir.Registry) (condition, error) {
	switch keyword {
	case "giving":
		return parseType(text)
	case "with":
		return parseLanes(text)
	}
	kinds, err := parseKinds(text, dialects)
	switch keyword {
	case "in":
		return kinds.surround, err
	case "using":
		return kinds.supply, err
	}
	return kinds.include, err
}

// FoundIn reports whether some op of a module meets the query.
func (q Query) FoundIn(module *ir.Op) bool {
	for op := range module.Region(0).Walk() {
		fails := func(meets condition) bool { return !meets(op) }
		if !slices.ContainsFunc(q, fails) {
			return true
		}
	}
	return false
}

func parseType(text string) (condition, error) {
	if text == "" {
		return nil, fmt.Errorf("'giving' needs a type")
	}
	unspaced := func(text string) string { return strings.ReplaceAll(text, " ", "") }
	hasType := func(v *ir.Value) bool { return unspaced(fmt.Sprint(v.Type())) == unspaced(text) }
	return func(op *ir.Op) bool { return slices.ContainsFunc(op.Results(), hasType) }, nil
}

func parseLanes(text string) (condition, error) {
	number, hasUnit := strings.CutSuffix(text, " lanes")
	wanted, err := strconv.ParseInt(number, 10, 64)
	if err != nil || !hasUnit {
		return nil, fmt.Errorf("'with %s' is not like 'with 8 lanes'", text)
	}
	return func(op *ir.Op) bool { return lanesOf(op) == wanted }, nil
}

// lanesOf counts the lanes of all the vectors that an op gives.
func lanesOf(op *ir.Op) (lanes int64) {
	for _, result := range op.Results() {
		if vector, ok := result.Type().(*ir.VectorType); ok {
			lanes += vector.Count()
		}
	}
	return lanes
}
