package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/accrete/accrete/explain"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/table"
)

func init() { commands = append(commands, explainCommand) }

func explainCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "explain FILE", GroupID: groupStart,
		Short: "How did this network grow, who matters, who will?",
		Long: `Runs the analyses that suit a network, and says what they found in plain sentences.

--demo needs no file: it grows a network, and shows the true parameters beside
those recovered from it.`,
		Example: "  accrete explain --demo",
	}
	demo := cmd.Flags().Bool("demo", false, "explain a simulated network")
	a.analysis(cmd, func(ctx context.Context, net *graph.Network) (result, error) {
		return explained(explain.Network(ctx, net, explain.Options{Seed: a.seed}))
	})
	explainFile := cmd.RunE
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch {
		case *demo && len(args) > 0:
			return errors.New("--demo takes no FILE")
		case *demo:
			return nil
		case len(args) == 0:
			return errors.New("want a FILE, or --demo to see a simulated network explained")
		}
		return oneFile(cmd, args)
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*demo {
			return explainFile(cmd, args)
		}
		return a.produce(cmd.Context(), func(ctx context.Context) (result, error) {
			return explained(explain.Demo(ctx, explain.Options{Seed: a.seed}))
		})
	}
	return cmd
}

func explained(e *explain.Explanation, err error) (result, error) {
	if err != nil {
		return result{}, err
	}
	return result{network: e.Network, fields: e, ownPage: true, text: func(p *table.Page) {
		for _, finding := range e.Findings {
			p.Item(finding)
		}
		if e.Demo != nil {
			p.Table(table.Of(e.Demo))
		}
		p.Table(table.Of(e.Rank.Rows))
	}}, nil
}
