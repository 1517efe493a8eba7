package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/accrete/accrete/centrality"
	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/table"
)

func init() { commands = append(commands, rankCommand) }

func rankCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "rank FILE", GroupID: groupWho,
		Short:   "Who is central?",
		Long:    "Scores every node by each measure asked for, and sorts by the first.",
		Example: "  accrete grow price -n 1e4 | accrete rank - --by pagerank,in-degree",
	}
	var opt centrality.Options
	by := cmd.Flags().StringSlice("by", []string{"pagerank", "degree"}, "the `MEASURES`: "+strings.Join(centrality.Measures(), ", "))
	opt.Damping = cmd.Flags().Float64("damping", centrality.DefaultDamping, "PageRank's chance of following a link")
	return a.analysis(cmd, func(ctx context.Context, net *graph.Network) (result, error) {
		if err := net.NeedEndorsements(); err != nil {
			return result{}, err
		}
		ranking, err := centrality.Rank(ctx, net.Graph, *by, opt)
		if err != nil {
			return result{}, err
		}
		order := ranking.Order
		rows := &table.Table{Len: len(order), Columns: []table.Column{{Name: "node", Text: func(row int) string { return net.Graph.Label(order[row]) }}}}
		var variants table.Object
		for _, scores := range ranking.Scores {
			rows.Columns = append(rows.Columns, table.Column{Name: scores.Measure, Number: func(row int) float64 { return scores.Values[order[row]] }})
			variants = append(variants, table.Member{Key: scores.Measure, Value: scores.Variant})
		}
		return result{fields: table.Object{{Key: "variants", Value: variants}}, rows: rows, text: func(p *table.Page) {
			for _, variant := range variants {
				p.Say("%s: %s.", variant.Key, variant.Value)
			}
		}}, nil
	})
}
