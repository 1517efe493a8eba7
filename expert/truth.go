package expert

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/accrete/accrete/internal/fault"
	"github.com/accrete/accrete/internal/tabular"
	"github.com/accrete/accrete/internal/words"
)

// A Truth is ratings of users, higher for those who know more, all on one scale.
type Truth struct {
	Users   []string
	Raters  []string
	Ratings [][]float64 // by rater and then by user; NaN where there is none
	Unused  []string    // the other columns of its file
}

// TruthOptions configures [ReadTruth].
type TruthOptions struct {
	// Raters names the columns of ratings, or numbers them from 1. By default they are
	// all the columns of numbers, unless one is called level, expertise or reputation.
	Raters   []string
	Encoding string // "" for UTF-8
}

var (
	ratedHeadings  = slices.Concat(headings[userField], []string{"node", "id", "name"})
	ratingHeadings = []string{"level", "expertise", "reputation"}
)

// ReadTruth reads a table of users and their ratings, a column for each rater.
func ReadTruth(ctx context.Context, path string, opt TruthOptions) (*Truth, error) {
	t, err := tabular.OpenFile(ctx, path, opt.Encoding, tabular.Spec{MinWidth: 2, IsHeader: func(names []string) bool {
		return slices.Contains(ratedHeadings, names[0]) && !slices.ContainsFunc(names, tabular.IsNumber)
	}})
	if err != nil {
		return nil, err
	}
	defer t.Close()
	if len(t.Sample) == 0 || t.Width < 2 {
		return nil, fmt.Errorf("%s: has no ratings; want a user in each row, then a rating for each rater", t.Name)
	}
	user := max(0, t.Find(ratedHeadings...))
	raters, err := raterColumns(t, user, opt.Raters)
	if err != nil {
		return nil, err
	}
	truth := &Truth{Ratings: make([][]float64, len(raters))}
	numbers := make([]tabular.Numbers, len(raters))
	for i, column := range raters {
		truth.Raters, numbers[i] = append(truth.Raters, columnName(t, column)), t.Numbers(column)
	}
	for column := range t.Width {
		if column != user && !slices.Contains(raters, column) && columnName(t, column) != "" {
			truth.Unused = append(truth.Unused, columnName(t, column))
		}
	}
	seen := newIndex()
	err = t.Each(ctx, func(cells [][]byte) error {
		name := t.Text(cells[user])
		if len(name) == 0 {
			return errors.New("the row names no user; mend or delete it")
		}
		if _, known := seen.number(name, 0); known {
			return fmt.Errorf("the user %s has a second row; give each user one, with a column for each rater", words.Quote(string(name)))
		}
		truth.Users = append(truth.Users, string(name))
		for i, column := range raters {
			rating, err := unknown, error(nil)
			if !tabular.IsMissing(cells[column]) {
				rating, err = numbers[i].Parse(cells[column])
			}
			if err != nil {
				return fmt.Errorf("cannot read the rating: %w", err)
			}
			truth.Ratings[i] = append(truth.Ratings[i], rating)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return truth, nil
}

func columnName(t *tabular.Table, column int) string {
	if t.Header == nil {
		return fmt.Sprint("column ", column+1)
	}
	return t.Header[column]
}

func raterColumns(t *tabular.Table, user int, named []string) (raters []int, err error) {
	for _, name := range named {
		column := t.Find(tabular.Name(name))
		if number, err := strconv.Atoi(name); err == nil && column < 0 {
			column = number - 1
		}
		if column < 0 || column >= t.Width || column == user || slices.Contains(raters, column) {
			return nil, fault.Optionf("--raters has %s; want columns of ratings in %s, once each, by name or by number up to %d", words.Quote(name), t.Name, t.Width)
		}
		raters = append(raters, column)
	}
	if raters != nil {
		return raters, nil
	}
	if column := t.Find(ratingHeadings...); column >= 0 && column != user {
		return []int{column}, nil
	}
	for column := range t.Width {
		// A column that is empty so far may be a rater who took the later users.
		cells := t.Column(column)
		if column != user && columnName(t, column) != "" && (slices.ContainsFunc(cells, tabular.IsNumber) || len(cells) == 0 && t.Header != nil) {
			raters = append(raters, column)
		}
	}
	if raters == nil {
		return nil, fmt.Errorf("%s: no column holds numbers; write each rating as a number, higher for more expertise", t.Name)
	}
	return raters, nil
}
