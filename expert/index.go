package expert

// An index maps ids to numbers. Plain decimal ids, the usual kind, take no text.
type index struct {
	small    []uint32 // one more than the number of each id below 2^20, or 0
	decimals map[uint32]uint32
	texts    map[string]uint32
}

func newIndex() index { return index{decimals: map[uint32]uint32{}, texts: map[string]uint32{}} }

// number returns the number of an id, which is next if the id is new.
func (x *index) number(id []byte, next int) (n uint32, known bool) {
	switch value, decimal := plainDecimal(id); {
	case !decimal:
		if n, known = x.texts[string(id)]; !known {
			n, x.texts[string(id)] = uint32(next), uint32(next)
		}
	case value >= 1<<20:
		if n, known = x.decimals[value]; !known {
			n, x.decimals[value] = uint32(next), uint32(next)
		}
	default:
		if missing := int(value) + 1 - len(x.small); missing > 0 {
			x.small = append(x.small, make([]uint32, missing)...)
		}
		if known = x.small[value] > 0; !known {
			x.small[value] = uint32(next) + 1
		}
		n = x.small[value] - 1
	}
	return n, known
}

func plainDecimal(id []byte) (value uint32, ok bool) {
	for _, digit := range id {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		value = 10*value + uint32(digit-'0')
	}
	return value, len(id) == 1 || len(id) > 1 && len(id) < 10 && id[0] != '0'
}
