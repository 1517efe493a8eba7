package cli

import (
	"slices"
	"strings"

	"github.com/accrete/accrete/internal/table"
)

// withFindings returns a result that opens with its findings and remarks, on the page and in JSON.
func (a *app) withFindings(fields any, findings, remarks []string, rows *table.Table, details func(*table.Page)) result {
	if format, _ := a.output.chooseFormat(); format == "csv" || format == "tsv" {
		for _, remark := range remarks {
			a.remark(remark)
		}
	}
	object := append(table.Object{{Key: "findings", Value: findings}}, table.Tree(fields)...)
	return result{fields: object, rows: rows, text: func(p *table.Page) {
		for _, finding := range findings {
			p.Item(finding)
		}
		if len(remarks) > 0 {
			p.Gap()
			p.Say("%s", strings.Join(remarks, " "))
		}
		details(p)
	}}
}

// withNodes puts a column of names before the others.
func withNodes(t *table.Table, label func(row int) string) *table.Table {
	t.Columns = slices.Insert(t.Columns, 0, table.Column{Name: "node", Text: label})
	return t
}

// without drops the named columns.
func without(t *table.Table, names ...string) *table.Table {
	t.Columns = slices.DeleteFunc(t.Columns, func(c table.Column) bool { return slices.Contains(names, c.Name) })
	return t
}
