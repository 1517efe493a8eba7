package structure_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/structure"
)

func ExampleMeasure() {
	ctx := context.Background()
	g, err := graph.FromEdges(ctx, 4, true, [][2]uint32{{0, 1}, {1, 2}, {2, 0}, {2, 3}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(structure.Measure(ctx, g, structure.Options{Only: []string{"transitivity", "diameter", "bowtie.core"}}))
	// Output: [0.6 3 3] <nil>
}

// A ring in which each node knows its four nearest has far more triangles than its degrees explain.
func ExampleCompareWithNull() {
	ctx, ring := context.Background(), graph.Builder{}
	for u := range uint32(100) {
		ring.AddEdge(u, (u+1)%100)
		ring.AddEdge(u, (u+2)%100)
	}
	net, err := ring.Build(ctx)
	if err != nil {
		log.Fatal(err)
	}
	opt := structure.Options{Only: []string{"transitivity"}}
	stats, err := structure.Describe(ctx, net.Graph, opt)
	if err != nil {
		log.Fatal(err)
	}
	contrasts, err := structure.CompareWithNull(ctx, net.Graph, stats, 99, model.Rewired, opt)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(contrasts[0].Observed, contrasts[0].Max < 0.1, contrasts[0].P)
	// Output: 0.5 true 0.02
}
