package plan

import (
	"slices"
	"strings"

	"github.com/irscope/irscope/passes"
)

// inOrder sorts lowering passes so that each comes before those that remove what it produces. Among passes
// that lead to each other, and where there is a choice, the order that they are given in decides.
func inOrder(all []*passes.Pass) (order []*passes.Pass) {
	leadsTo, placed := reachability(all), make([]bool, len(all))
	isReady := func(i int) bool {
		for other := range all {
			if !placed[other] && leadsTo[other][i] && !leadsTo[i][other] {
				return false
			}
		}
		return !placed[i]
	}
	for range all {
		next := 0
		for !isReady(next) {
			next++
		}
		order, placed[next] = append(order, all[next]), true
	}
	return order
}

// reachability says for each pair of passes whether the first feeds the second, directly or through others.
func reachability(all []*passes.Pass) [][]bool {
	leadsTo := make([][]bool, len(all))
	for i, producer := range all {
		leadsTo[i] = make([]bool, len(all))
		for j, consumer := range all {
			leadsTo[i][j] = feeds(producer.Lowering, consumer.Lowering)
		}
	}
	for via := range all {
		for i := range all {
			for j := range all {
				leadsTo[i][j] = leadsTo[i][j] || leadsTo[i][via] && leadsTo[via][j]
			}
		}
	}
	return leadsTo
}

// feeds reports whether one pass may produce ops that another removes.
func feeds(producer, consumer *passes.Lowering) bool {
	return slices.ContainsFunc(producer.Produces, func(made string) bool {
		return slices.ContainsFunc(consumer.Removes, func(removed string) bool {
			return made == removed || isIn(made, removed) || isIn(removed, made)
		})
	})
}

func isIn(op, dialect string) bool {
	rest, ok := strings.CutPrefix(op, dialect)
	return ok && strings.HasPrefix(rest, ".")
}
