package structure

import (
	"context"

	"github.com/accrete/accrete/graph"
)

// Stats is the shape of a network.
type Stats struct {
	Density                float64  `json:"density"` // the share of possible edges that exist
	Isolated               int      `json:"isolated"`
	Degree                 Moments  `json:"degree"`
	InDegree               *Moments `json:"in_degree,omitempty"` // nil if undirected
	OutDegree              *Moments `json:"out_degree,omitempty"`
	Components             int      `json:"components"`
	LargestComponent       int      `json:"largest_component"`
	StrongComponents       int      `json:"strong_components"`
	LargestStrongComponent int      `json:"largest_strong_component"`
}

// Describe returns the shape of g, in O(n+m) time.
func Describe(ctx context.Context, g *graph.Graph) (*Stats, error) {
	weak, err := Components(ctx, g)
	if err != nil {
		return nil, err
	}
	strong, degrees := weak, DegreeHistogram(g, graph.All)
	s := &Stats{Degree: degrees.Moments(), Density: float64(len(g.Out().Nodes)) / float64(g.Nodes()) / float64(g.Nodes()-1)}
	if len(degrees) > 0 {
		s.Isolated = degrees[0]
	}
	if g.Directed() {
		s.InDegree, s.OutDegree = new(DegreeHistogram(g, graph.In).Moments()), new(DegreeHistogram(g, graph.Out).Moments())
		if strong, err = StrongComponents(ctx, g); err != nil {
			return nil, err
		}
	}
	s.Components, s.LargestComponent = len(weak.Sizes), weak.Largest()
	s.StrongComponents, s.LargestStrongComponent = len(strong.Sizes), strong.Largest()
	return s, nil
}
