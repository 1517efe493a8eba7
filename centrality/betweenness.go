package centrality

import (
	"context"

	"github.com/accrete/accrete/graph"
)

func init() { measures["betweenness"] = (*ranker).betweenness }

// Betweenness returns the share of shortest paths that pass through each node:
//
//	B(v) = Σ σ(s,t|v)/σ(s,t)   over pairs of other nodes s and t
//
// where σ counts shortest paths. A pair counts once, or each way if g is directed.
// Unless opt.Scale is [Raw], scores are divided by the number of such pairs.
// Routes of equal decimal length tie, and no count of paths overflows.
//
// It takes O(n(n+m)) time, and a factor of log n more with weights. Past a budget
// it samples pairs, or sources, unless opt.Exact is set; [Rank] gives the error bound.
//
// Reference: Freeman, "A set of measures of centrality based on betweenness", Sociometry 40 (1977).
func Betweenness(ctx context.Context, g *graph.Graph, opt Options) ([]float64, error) {
	return valuesOf(ctx, g, "betweenness", opt)
}

func (r *ranker) betweenness(ctx context.Context) (Scores, error) {
	sums, err := r.paths(ctx)
	if err != nil {
		return Scores{}, err
	}
	s := Scores{Values: make([]float64, len(sums.Dependency))}
	n := float64(len(sums.Dependency))
	for u := range s.Values {
		s.Values[u] = sums.Dependency[u].Float64()
	}
	r.centralize(&s, s.Values, (n-1)*(n-1)*(n-2))
	divisor, scale := max(1, (n-1)*(n-2)), "divided by the number of pairs"
	if r.Scale == Raw {
		divisor, scale = 2, "each pair counted once"
		if r.oriented.Directed() {
			divisor, scale = 1, "each ordered pair counted once"
		}
	}
	divide(s.Values, divisor)
	s.Bound = boundMeans(s.Values, n*(n-1)/divisor, sums.DependencySample())
	s.patchy = s.Bound != nil
	s.Variant = variant("the share of shortest paths through the node", r.ignoring(), r.asLengths(), scale)
	return s, nil
}
