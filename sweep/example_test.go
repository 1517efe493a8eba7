package sweep_test

import (
	"context"
	"fmt"
	"log"

	"github.com/accrete/accrete/model"
	"github.com/accrete/accrete/sweep"
)

func ExampleRun() {
	result, err := sweep.Run(context.Background(), "ba", sweep.Options{
		Axes:     []sweep.Axis{{Name: "links", Values: []string{"1", "2", "4"}}},
		Runs:     20,
		Measures: []string{"degree.mean"},
		Growth:   model.Options{Nodes: 1000},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range result.Means() {
		fmt.Println(result.Flags(m.Setting, result.Varied()), m.Mean, "against", m.Theory)
	}
	// Output:
	// [--links 1] 1.998 against 2
	// [--links 2] 3.994 against 4
	// [--links 4] 7.98 against 8
}
