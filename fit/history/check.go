package history

import (
	"context"
	"sort"

	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/random"
	"github.com/accrete/accrete/internal/spell"
	"github.com/accrete/accrete/model"
)

// Fit is [Analysis.Mechanisms] with a check that can answer "none of these": it
// grows twins from the winner, and asks whether the network looks like one of
// them. Past 400,000 links only the start of the history is regrown. If the check
// fails, the twin is tuned to the observed degrees.
func (a *Analysis) Fit(ctx context.Context) (*Fit, error) {
	const runs, mostLinks = 99, 400_000
	f, err := a.Mechanisms(ctx)
	if err != nil || f.Twin == nil {
		return f, err
	}
	tl, twin := f.tl, *f.Twin
	steps := max(sort.SearchInts(tl.First, mostLinks*tl.ArcsPerLink()+1)-1, 1)
	if steps < tl.Steps() {
		start := course(tl, steps)
		twin.Epochs, twin.Activity, f.CheckedUntil = start.Epochs, start.Activity, twin.Clock.Format(tl.Times[steps-1])
	}
	observed, err := graphAfter(ctx, tl, steps)
	if err != nil {
		return nil, err
	}
	m, original := twin.Model()
	f.Check, err = fit.CheckByRegrowing(ctx, observed, runs, func(ctx context.Context, run int) (*graph.Graph, error) {
		opt, stream := original, random.New(a.seed).At(uint64(run))
		opt.Seed = stream.Uint64()
		net, err := model.Grow(ctx, m, opt)
		if err != nil {
			return nil, err
		}
		return net.Graph, nil
	})
	if err != nil {
		return nil, err
	}
	f.Misses = f.Check.Misses()
	if f.Check.Passed {
		f.Plausible = []string{f.Nearest}
		return f, nil
	}
	if err := f.checkNamedWalk(ctx, observed, a.seed); err != nil {
		return nil, err
	}
	by, err := (&tuner{twin, degreeCDF(observed.Degrees(graph.In)), a.seed}).tune(ctx)
	if by != (tuning{}) {
		*f.Twin = by.apply(*f.Twin)
		f.Twin.Tuned = true
	}
	return f, err
}

// checkNamedWalk gives friends and copying a check of their own, since a twin's
// walks only approximate their rules and fail on networks that they grew.
func (f *Fit) checkNamedWalk(ctx context.Context, g *graph.Graph, seed uint64) error {
	const mostEdges = 100_000 // it grows several times as many networks as the first check
	if f.Nearest != "friends" && f.Nearest != "copying" || g.Edges() > mostEdges {
		return nil
	}
	check, err := fit.SurvivingCheck(ctx, g, f.Nearest, seed)
	if check != nil {
		f.Check, f.Misses, f.Plausible = check, nil, []string{f.Nearest}
	}
	return err
}

// graphAfter returns the graph of the first steps, without what the timeline set aside.
func graphAfter(ctx context.Context, tl *spell.Timeline, steps int) (*graph.Graph, error) {
	b := graph.Builder{Nodes: presentAfter(tl, steps), Directed: tl.Directed}
	for _, arc := range tl.Arcs[:tl.First[steps]] {
		if tl.Directed || arc.From > arc.To {
			b.AddEdge(arc.From, arc.To)
		}
	}
	net, err := b.Build(ctx)
	if err != nil {
		return nil, err
	}
	return net.Graph, nil
}
