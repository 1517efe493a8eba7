package history

import (
	"fmt"
	"strings"
	"testing"

	"github.com/accrete/accrete"
	"github.com/accrete/accrete/graphio"
	"github.com/accrete/accrete/internal/testenv"
	"github.com/accrete/accrete/model"
)

// inYears grows a network, and dates its links by so many equal periods.
func inYears(t *testing.T, m model.Model, years int) *Analysis {
	const nodes = 4000
	net := testenv.Must(model.Grow(t.Context(), m, model.Options{Nodes: nodes, Seed: 3, Directed: true, Times: true}))
	var text strings.Builder
	for _, e := range net.History.Events() {
		fmt.Fprintln(&text, e.From, e.To, 2000+int(e.From)*years/nodes)
	}
	return read(t, text.String(), graphio.Options{Directed: true})
}

func TestCoarseTimesDoNotPassForFitness(t *testing.T) {
	slow(t)
	for _, years := range []int{2, 3, 5} {
		f := testenv.Must(inYears(t, &model.Mixed{Links: 5, Gamma: 1, Offset: 1}, years).Fitness(t.Context()))
		if f.Verdict == accrete.Yes || f.Variance.Low > 0 {
			t.Errorf("equal nodes in %d years get %s, with variance %v", years, f.Verdict, f.Variance)
		}
	}
	f := testenv.Must(inYears(t, &model.Mixed{Links: 5, Gamma: 1, Offset: 1, Fitness: law("gamma:2")}, 10).Fitness(t.Context()))
	if f.Verdict != accrete.Yes || f.Variance.Low > 0.5 || f.Variance.High < 0.5 {
		t.Errorf("a variance of 0.5 in 10 years gets %s, with %v", f.Verdict, f.Variance)
	}
}

// Every inner node of a grid gains two links, at the same two ages.
func TestAGridHasNoFitness(t *testing.T) {
	slow(t)
	const side = 30
	var text strings.Builder
	for u := range side * side {
		if u%side > 0 {
			fmt.Fprintln(&text, u, u-1, u)
		}
		if u >= side {
			fmt.Fprintln(&text, u, u-side, u)
		}
	}
	if f := testenv.Must(read(t, text.String(), graphio.Options{Directed: true}).Fitness(t.Context())); f.Verdict == accrete.Yes {
		t.Errorf("its nodes differ, with variance %v", f.Variance)
	}
}
