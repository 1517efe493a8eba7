package centrality

import (
	"context"

	"github.com/accrete/accrete/graph"
)

func init() {
	for name, direction := range map[string]graph.Direction{"degree": graph.All, "in-degree": graph.In, "out-degree": graph.Out} {
		measures[name] = func(_ context.Context, g *graph.Graph, _ Options) ([]float64, string, error) {
			if direction != graph.All {
				if err := g.NeedDirection(name); err != nil {
					return nil, "", err
				}
			}
			variant := "the number of links"
			if g.Weighting() != graph.Unweighted {
				variant = "the summed weight of links"
			}
			if g.Directed() {
				variant += [...]string{graph.In: " received", graph.Out: " made", graph.All: " made and received"}[direction]
			}
			return Degree(g, direction), variant, nil
		}
	}
}

// Degree returns each node's number of edges in the given direction, or the sum
// of their weights if g has any.
func Degree(g *graph.Graph, direction graph.Direction) []float64 {
	degrees := make([]float64, g.Nodes())
	add := func(a *graph.Adjacency) {
		for u := range uint32(len(degrees)) {
			if a.Weights == nil {
				degrees[u] += float64(a.Degree(u))
				continue
			}
			for _, weight := range a.WeightsOf(u) {
				degrees[u] += weight
			}
		}
	}
	if direction != graph.Out || !g.Directed() {
		add(g.In())
	}
	if direction != graph.In && g.Directed() {
		add(g.Out())
	}
	return degrees
}
