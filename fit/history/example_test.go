package history_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/fit/history"
	"github.com/accrete/accrete/model"
)

func Example() {
	ctx := context.Background()
	grown := &model.Mixed{Links: 4, Gamma: 1, Offset: 1, HalfLife: 300}
	net, err := model.Grow(ctx, grown, model.Options{Nodes: 1500, Directed: true, Times: true})
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := history.New(net, history.Options{})
	if err != nil {
		log.Fatal(err)
	}
	kernel, err := analysis.Kernel(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fit, err := analysis.Mechanisms(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("γ = %.1f, by %v\n", kernel.Gamma, fit.Mechanisms)
	// Output: γ = 1.0, by [degree ageing]
}
