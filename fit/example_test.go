package fit_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/fit"
	"github.com/accrete/accrete/model"
)

func ExampleSnapshot() {
	ctx := context.Background()
	net, err := model.Grow(ctx, &model.Copying{Links: 3, Copy: 0.6}, model.Options{Nodes: 400, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	s, err := fit.Snapshot(ctx, net.Graph, fit.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Nearest, s.Mechanisms)
	// Output: copying [copying]
}
