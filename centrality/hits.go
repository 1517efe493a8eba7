package centrality

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/memory"
	"github.com/accrete/accrete/internal/spectral"
	"github.com/accrete/accrete/internal/traverse"
)

// HubsAndAuthorities is the result of [HITS]. Each vector sums to 1.
type HubsAndAuthorities struct {
	Hub, Authority []float64 // by node
	Multiplicity   int       // of the leading singular value; above 1, other starts give other scores
}

// HITS returns the limit of Kleinberg's iteration from hubs of 1:
//
//	authority = Aᵀ hub,  hub = A authority
//
// where A holds the strengths, and a length l is a strength 1/l. These are the
// leading singular vectors of A, found by Lanczos's method in a few dozen O(n+m) steps.
//
// Reference: Kleinberg, "Authoritative sources in a hyperlinked environment", Journal of the ACM 46 (1999).
func HITS(ctx context.Context, g *graph.Graph) (*HubsAndAuthorities, error) {
	strengths, err := traverse.Strengths(g)
	if err != nil {
		return nil, err
	}
	if len(strengths.Out.Nodes) == 0 {
		return nil, errors.New("hubs and authorities are not defined, since the network has no edges")
	}
	toHubs, toAuthorities, err := spectral.NewPair(ctx, strengths.Out, strengths.In)
	if err != nil {
		return nil, err
	}
	defer toHubs.Release()
	defer toAuthorities.Release()
	n := g.Nodes()
	hub, authority := spectral.Ones(n), memory.Make[float64](n)
	defer memory.Release(hub, authority)
	if err := toAuthorities.Apply(ctx, authority, hub); err != nil {
		return nil, err
	}
	_, err = spectral.Lanczos(ctx, func(ctx context.Context, y, x []float64) error {
		if err := toHubs.Apply(ctx, hub, x); err != nil {
			return err
		}
		return toAuthorities.Apply(ctx, y, hub)
	}, authority, spectral.EffortFor(2*toHubs.Size()))
	if err != nil {
		return nil, fmt.Errorf("hubs and authorities %w", err)
	}
	sides, err := strengths.Sides(ctx)
	if err != nil {
		return nil, err
	}
	h := &HubsAndAuthorities{Authority: toAuthorities.ByNode(authority)}
	h.Multiplicity = keepLeading(h.Authority, sides.Of[n:], len(sides.Sizes))
	for row, u := range toAuthorities.Order {
		authority[row] = h.Authority[u]
	}
	if err := toHubs.Apply(ctx, hub, authority); err != nil {
		return nil, err
	}
	h.Hub = toHubs.ByNode(hub)
	floats.Scale(1/floats.SumCompensated(h.Hub), h.Hub)
	floats.Scale(1/floats.SumCompensated(h.Authority), h.Authority)
	return h, nil
}

// keepLeading clears the rounding errors from a leading eigenvector of unit
// length, and counts the components that share its eigenvalue. From a start of
// ones, each of those holds at least 1/n of the squares, and any other holds none.
func keepLeading(x []float64, componentOf []uint32, components int) (leading int) {
	squares := make([]float64, components)
	for u, value := range x {
		squares[componentOf[u]] += value * value
	}
	least := 0.5 / float64(len(x))
	for u, value := range x {
		if value < 0 || squares[componentOf[u]] < least {
			x[u] = 0
		}
	}
	for _, sum := range squares {
		if sum >= least {
			leading++
		}
	}
	return leading
}
