package main

import (
	"context"

	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/accrete/accrete/fit/history"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/structure"
)

// twins compares each public history with its twins.
func twins(ctx context.Context, s settings) error {
	header("Data", "Mechanisms", "KS distance", "Clustering", "Twin's", "Transitivity", "Twin's")
	for _, d := range s.datasets() {
		net, err := d.read(ctx, s.data)
		if err != nil {
			return err
		}
		analysis, err := history.New(net, history.Options{Seed: 1})
		if err != nil {
			return err
		}
		f, err := analysis.Fit(ctx)
		if err != nil {
			return err
		}
		original, err := shapeOf(ctx, net.Graph)
		if err != nil {
			return err
		}
		var distances, clustering, transitivity []float64
		m, opt := f.Twin.Model()
		for run := range s.runs {
			opt.Seed = s.seed + uint64(run)
			grown, err := model.Grow(ctx, m, opt)
			if err != nil {
				return err
			}
			twin, err := shapeOf(ctx, grown.Graph)
			if err != nil {
				return err
			}
			distances = append(distances, stat.KolmogorovSmirnov(original.degrees, nil, twin.degrees, nil))
			clustering = append(clustering, twin.clustering)
			transitivity = append(transitivity, twin.transitivity)
		}
		row(d.name, strings.Join(f.Mechanisms, ", "), meanAndSD(distances), original.clustering, stat.Mean(clustering, nil), original.transitivity, stat.Mean(transitivity, nil))
	}
	return nil
}

type shape struct {
	degrees                  []float64 // ascending
	clustering, transitivity float64
}

func shapeOf(ctx context.Context, g *graph.Graph) (s shape, err error) {
	for _, k := range g.Degrees(graph.In) {
		s.degrees = append(s.degrees, float64(k))
	}
	slices.Sort(s.degrees)
	stats, err := structure.Describe(ctx, g, structure.Options{Only: []string{"clustering", "transitivity"}})
	if err == nil {
		s.clustering, s.transitivity = *stats.Clustering, *stats.Transitivity
	}
	return s, err
}
