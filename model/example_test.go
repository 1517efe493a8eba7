package model_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/model"
)

func ExampleGrow() {
	net, err := model.Grow(context.Background(), &model.BarabasiAlbert{Links: 3}, model.Options{Nodes: 100, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(net.Graph.Nodes(), net.Graph.Edges())
	// Output: 100 294
}

func ExampleSimulate() {
	price := &model.Price{Links: 3, Offset: 1.5}
	s, err := model.Simulate(context.Background(), price, model.Options{Nodes: 50_000}, model.Trial{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, exponent %v, p(0) = %.1f, fits: %v\n", s.Theory.Regime, s.Theory.Exponent, s.Theory.Law.PMF(0), s.Distance < s.Tolerance)
	// Output: power law, exponent 2.5, p(0) = 0.5, fits: true
}

func ExampleKernel() {
	saturating := &model.Kernel{
		Links:   2,
		Fitness: model.Distribution{Kind: "lognormal", Values: []float64{0.5}},
		Weight:  func(k int, fitness float64) float64 { return fitness * math.Log1p(float64(k)) },
	}
	edges := 0
	err := model.Stream(context.Background(), saturating, model.Options{Nodes: 1000}, func(batch graph.Batch) error {
		edges += len(batch.From)
		return nil
	})
	fmt.Println(edges, err)
	// Output: 1997 <nil>
}
