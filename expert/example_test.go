package expert_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/accrete/accrete/expert"
	"github.com/accrete/accrete/model"
)

func ExampleAnalyze() {
	ctx := context.Background()
	forum, err := expert.Read(ctx, strings.NewReader("asker,answerer\nann,bob\nann,cat\nbob,cat\n"), "answers.csv", expert.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	r, err := expert.Analyze(ctx, forum, expert.Options{By: expert.ZAnswers})
	if err != nil {
		log.Fatal(err)
	}
	for _, user := range r.Order {
		fmt.Printf("%s %.2f\n", r.Network.Graph.Label(user), r.Values(expert.ZAnswers)[user])
	}
	fmt.Println(r.Regime)
	// Output:
	// cat 1.41
	// bob 0.00
	// ann -1.41
	// cannot_tell
}

func ExampleSimulate() {
	ctx := context.Background()
	forum, levels, err := expert.Simulate(ctx, model.NewForum(model.JustBetterHelper), model.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	r, err := expert.Analyze(ctx, forum, expert.Options{Truth: levels, Bootstrap: 40})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Regime, r.Trust)
	// Output: just_better pagerank
}
