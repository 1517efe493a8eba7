package forecast_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/forecast"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/model"
)

func ExampleLinks() {
	ctx := context.Background()
	net, err := model.Grow(ctx, &model.Price{Links: 3, Offset: 1}, model.Options{Nodes: 2000, Times: true})
	if err != nil {
		log.Fatal(err)
	}
	horizon, _ := graph.ParseSpan("400")
	result, err := forecast.Links(ctx, net, forecast.Options{Horizon: horizon})
	if err != nil {
		log.Fatal(err)
	}
	leader := result.Nodes[0]
	fmt.Println(result.Horizon, "after", result.Origin, "the leader has grown:", leader.Low > leader.Current)
	// Output: 400 steps after 1999 the leader has grown: true
}
