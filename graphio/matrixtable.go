package graphio

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

// A matrixTable is a table that holds an adjacency matrix, as a spreadsheet,
// pandas or R saves one. Rows are sources, and an empty cell is no link.
type matrixTable struct {
	table    *tabular.Table
	ids      []string
	labelled bool // the ids run along the top and down the first column
	missing  int  // cells such as NA
}

// findMatrix returns nil unless the top row repeats the first column, or all is
// numbers with zeros on the diagonal. Narrower tables could be lists of edges.
func findMatrix(table *tabular.Table) *matrixTable {
	const narrowestLabelled, narrowestBare = 4, 5
	top, rows := table.Header, table.Sample
	if top == nil && len(rows) > 0 {
		top, rows = rows[0], rows[1:]
	}
	for len(top) > 0 && top[len(top)-1] == "" {
		top = top[:len(top)-1]
	}
	if len(rows) > 0 && tabular.IsTotal(rows[len(rows)-1][0]) { // which reading then refuses by name
		rows = rows[:len(rows)-1]
	}
	if len(top) < narrowestLabelled || len(rows) < narrowestLabelled-1 || len(rows) >= len(top) {
		return nil
	}
	labelled := true
	bare := table.Header == nil && len(top) >= narrowestBare && isZero(top[0])
	for i, row := range rows {
		labelled = labelled && row[0] != "" && strings.EqualFold(row[0], top[i+1])
		bare = bare && len(row) >= len(top) && isZero(row[i+1]) && tabular.IsNumber(row[0])
	}
	m := &matrixTable{table: table}
	switch {
	case bare:
		for i := range top {
			m.ids = append(m.ids, strconv.Itoa(i+1))
		}
	case labelled:
		m.labelled = true
		for _, id := range top[1:] {
			m.ids = append(m.ids, string(table.Text([]byte(id))))
		}
	default:
		return nil
	}
	return m
}

func isZero(cell string) bool {
	x, err := tabular.Numbers{}.Parse([]byte(cell))
	return err == nil && x == 0
}

func (m *matrixTable) read(ctx context.Context, opt Options) (*draft, error) {
	table, n := m.table, len(m.ids)
	if sorted := slices.Sorted(slices.Values(m.ids)); len(slices.Compact(sorted)) < n {
		return nil, fmt.Errorf("%s: two columns of the matrix have one name; give each node its own", table.Name)
	}
	c := newCollector(table.Name, opt)
	c.plain, c.choseNetwork = true, table.Sheets != nil
	first, row := 0, 0
	if m.labelled {
		first = 1
		if table.Header == nil {
			row = -1
		}
	}
	numbers := make([]tabular.Numbers, n)
	for column, id := range m.ids {
		numbers[column] = table.Numbers(first + column)
		c.addNode(c.token([]byte(id)), "", math.NaN())
	}
	err := table.Each(ctx, func(cells [][]byte) error {
		defer func() { row++ }()
		switch {
		case row < 0:
			return nil
		case row >= n-1 && slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, tabular.Name(string(cells[0]))):
			return errors.New("this row holds the matrix's totals; remove it, and any column of them")
		case row == n:
			return fmt.Errorf("the matrix has more rows than its %d columns", n)
		case m.labelled && string(table.Text(cells[0])) != m.ids[row]:
			return fmt.Errorf("the row is named %s but its column %s; spell both alike, in one order", words.Quote(string(cells[0])), words.Quote(m.ids[row]))
		}
		return m.addRow(c, row, cells[first:first+n], numbers)
	})
	if err != nil {
		return nil, err
	}
	if row < n {
		return nil, fmt.Errorf("%s: the matrix has %d columns but %s; remove any totals, or fetch the file again if it is cut short", table.Name, n, words.Count(row, "row"))
	}
	c.remark("Read the table as an adjacency matrix, with rows as sources; --columns reads it as a list of edges.")
	if m.missing > 0 {
		c.remark("Took %s for no link.", words.Count(m.missing, "missing value"))
	}
	noteSheet(c.draft, table, opt)
	return c.done()
}

func (m *matrixTable) addRow(c *collector, row int, cells [][]byte, numbers []tabular.Numbers) (err error) {
	for column, cell := range cells {
		if len(cell) == 0 || string(cell) == "0" || column == row && !tabular.IsNumber(string(cell)) {
			continue
		}
		if tabular.IsMissing(cell) {
			m.missing++
			continue
		}
		l := newLink()
		if l.weight, err = numbers[column].Parse(cell); err != nil {
			return fmt.Errorf("the matrix's cell %w", err)
		}
		if l.weight == 0 {
			continue
		}
		l.from, l.to = c.token([]byte(m.ids[row])), c.token([]byte(m.ids[column]))
		if err := c.addLink(l); err != nil {
			return err
		}
	}
	return nil
}
