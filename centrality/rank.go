// Package centrality scores the nodes of a network. Defaults follow NetworkX.
// Every result is the same, bit for bit, for any number of threads.
package centrality

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/radix"
)

// Options chooses among the variants of the measures. The zero value gives the defaults.
type Options struct {
	Damping *float64 // PageRank's chance of following a link; nil means DefaultDamping
}

// Scores is one measure of every node.
type Scores struct {
	Measure string
	Variant string    // which definition was computed, in words
	Values  []float64 // by node
}

// A Ranking is several measures of the same nodes.
type Ranking struct {
	Scores []Scores
	Order  []uint32 // nodes by falling first measure; ties keep the order of nodes
}

type measure func(context.Context, *graph.Graph, Options) (values []float64, variant string, err error)

// measures is filled by the init function of each measure's file.
var measures = map[string]measure{}

// Measures returns the names that [Rank] accepts.
func Measures() []string { return slices.Sorted(maps.Keys(measures)) }

// Rank computes the named measures and sorts the nodes by the first.
func Rank(ctx context.Context, g *graph.Graph, by []string, opt Options) (*Ranking, error) {
	if len(by) == 0 {
		by = []string{""}
	}
	for i, name := range by {
		if measures[name] == nil || slices.Contains(by[:i], name) {
			return nil, fault.Optionf("--by has %q; want some of %s, once each", name, strings.Join(Measures(), ", "))
		}
	}
	r := new(Ranking)
	for _, name := range by {
		values, variant, err := measures[name](ctx, g, opt)
		if err != nil {
			return nil, err
		}
		r.Scores = append(r.Scores, Scores{name, variant, values})
	}
	first := r.Scores[0].Values
	r.Order = radix.Order(g.Nodes(), func(u uint32) uint64 { return radix.FloatKey(-first[u]) })
	return r, nil
}
