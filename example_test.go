package accrete_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete"
	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/graph"
)

func ExampleWithProgress() {
	ctx := accrete.WithThreads(context.Background(), 2)
	ring, err := graph.FromEdges(ctx, 3, true, [][2]uint32{{0, 1}, {1, 2}, {2, 0}})
	if err != nil {
		log.Fatal(err)
	}
	var task *accrete.Task
	ctx = accrete.WithProgress(ctx, func(begun *accrete.Task) { task = begun })
	if _, err := centrality.PageRank(ctx, ring, centrality.Options{Steps: new(5)}); err != nil {
		log.Fatal(err)
	}
	done, ended := task.Progress() // another goroutine may poll this while the work runs
	fmt.Println(task.Name, done, "of", task.Total, ended)
	// Output: walking 5 of 5 true
}
