package structure

import (
	"context"
	"math"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/traverse"
)

// Diameter returns the longest finite distance in g, exactly. Paths follow the
// direction of edges, and a strength w is a length 1/w. Bounds on eccentricities
// usually leave a few searches to do, but a graph whose nodes are all alike needs n.
func Diameter(ctx context.Context, g *graph.Graph) (float64, error) {
	lengths, err := traverse.Lengths(g)
	if err != nil {
		return 0, err
	}
	diameter, _, err := lengths.Diameter(ctx, math.Inf(1))
	return diameter, err
}
