package structure

import (
	"context"
	"math"
	"reflect"
	"strings"

	"github.com/accrete/accrete/graph"
	"github.com/accrete/accrete/internal/fault"
)

// NumberKeys returns the key of each single number in [Stats], such as
// "transitivity" or "bowtie.core".
func NumberKeys() (keys []string) {
	eachNumber(reflect.ValueOf(Stats{}), "", true, func(key string, _ float64) { keys = append(keys, key) })
	return keys
}

// Numbers returns the value of each of [NumberKeys], which is NaN if it was not
// asked for or is not defined.
func (s *Stats) Numbers() map[string]float64 {
	numbers, asked := make(map[string]float64), Options{Only: s.Keys}
	eachNumber(reflect.ValueOf(*s), "", true, func(key string, value float64) {
		if numbers[key] = value; !asked.wants(topKey(key)) {
			numbers[key] = math.NaN()
		}
	})
	return numbers
}

// Measure returns the numbers that opt.Only names, in that order, and computes no others.
func Measure(ctx context.Context, g *graph.Graph, opt Options) ([]float64, error) {
	s, err := Describe(ctx, g, opt)
	if err != nil {
		return nil, err
	}
	numbers, values := s.Numbers(), make([]float64, len(opt.Only))
	for i, key := range opt.Only {
		var found bool
		if values[i], found = numbers[key]; !found {
			return nil, fault.Optionf("%s is not a single number; want some of %s", key, strings.Join(NumberKeys(), ", "))
		}
	}
	return values, nil
}

// eachNumber walks a struct by its json tags. The numbers behind a nil pointer are NaN.
func eachNumber(v reflect.Value, key string, present bool, visit func(key string, value float64)) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && v.IsNil():
		eachNumber(reflect.Zero(v.Type().Elem()), key, false, visit)
	case kind == reflect.Pointer:
		eachNumber(v.Elem(), key, present, visit)
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
				eachNumber(value, strings.TrimPrefix(key+"."+name, "."), present, visit)
			}
		}
	case !v.CanInt() && !v.CanFloat():
	case !present:
		visit(key, math.NaN())
	case v.CanInt():
		visit(key, float64(v.Int()))
	default:
		visit(key, v.Float())
	}
}
