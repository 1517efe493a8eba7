package tail_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/tail"
)

func ExampleDegrees() {
	ctx := context.Background()
	net, err := model.Grow(ctx, &model.Price{Links: 3, Offset: 1.5}, model.Options{Nodes: 10000, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	r, err := tail.Degrees(ctx, net.Graph, graph.In, tail.Options{Only: []string{"scale_free"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("scale-free: %s; variance diverges: %s\n", r.ScaleFree, r.Diverges.Variance)
	// Output: scale-free: yes; variance diverges: yes
}
