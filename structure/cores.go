package structure

import (
	"context"

	"github.com/accrete/accrete/graph"
)

// CoreNumbers returns for each node the highest k such that it belongs to a
// subgraph in which every node has k neighbours or more. Direction and weights
// are ignored. It peels the nodes level by level, in O(n+m).
//
// Reference: Seidman, "Network structure and minimum degree", Social Networks 5 (1983).
func CoreNumbers(ctx context.Context, g *graph.Graph) ([]uint32, error) {
	g, err := g.Undirected(ctx)
	if err != nil {
		return nil, err
	}
	degrees, left := g.Degrees(graph.All), make([]uint32, g.Nodes())
	for u := range left {
		left[u] = uint32(u)
	}
	var peeling []uint32
	for k := uint32(0); len(left) > 0 && ctx.Err() == nil; k++ {
		kept := left[:0]
		peeling = peeling[:0]
		for _, u := range left {
			if degrees[u] == k {
				peeling = append(peeling, u)
			} else if degrees[u] > k {
				kept = append(kept, u)
			}
		}
		for i := 0; i < len(peeling); i++ {
			for _, v := range g.Out().Of(peeling[i]) {
				degree := degrees[v]
				degrees[v] = degree - (k-degree)>>31
				if degree == k+1 { // a degree above k falls by 1
					peeling = append(peeling, v)
				}
			}
		}
		left = kept
	}
	return degrees, ctx.Err()
}
