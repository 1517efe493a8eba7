package graphio

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"strconv"
	"sync"

	"github.com/accrete/accrete/internal/memory"
)

// While a file is read, an id is a token: a plain decimal below textID stands
// for itself and is never hashed, and any other id is textID plus its number in
// an idTable. Those numbers depend on scheduling, but the final order does not.
const (
	textID    = 1 << 31
	shardBits = 5
	shards    = 1 << shardBits
)

// An idTable numbers distinct texts. Threads take its shards in turn, a batch
// at a time, so locking is rare and the cache misses of a batch overlap.
type idTable struct {
	seed   maphash.Seed
	shards [shards]idShard
}

type idShard struct {
	sync.Mutex
	slots   []uint64 // open addressing: 24 bits of hash, then 1 + the entry's offset
	entries []byte   // number (4 bytes), length (4 bytes), text
	count   uint32
	touched byte // keeps the prefetching loads alive
}

const (
	offsetBits  = 40
	offsetMask  = 1<<offsetBits - 1
	entryHeader = 8
	// A typical entry ends this far on, perhaps in the next cache line.
	prefetchSpan = 24
)

func newIDTable() *idTable { return &idTable{seed: maphash.MakeSeed()} }

// An idBatch holds the text ids of one piece until they are looked up together.
type idBatch struct {
	texts   [][]byte
	copies  []byte
	tokens  []uint32
	byShard [shards][]hashedID
}

type hashedID struct {
	hash  uint64
	index uint32
}

// of returns a provisional token for an id, whose bytes must last until resolve.
func (b *idBatch) of(id []byte) uint32 {
	if len(id) <= 10 && len(id) > 0 && (id[0] != '0' || len(id) == 1) {
		var value uint64
		for _, c := range id {
			if c-'0' > 9 {
				return b.ofText(id)
			}
			value = value*10 + uint64(c-'0')
		}
		if value < textID {
			return uint32(value)
		}
	}
	return b.ofText(id)
}

// ofCopy is of for bytes that the caller will reuse.
func (b *idBatch) ofCopy(id []byte) uint32 {
	token := b.of(id)
	if token >= textID {
		b.copies = append(b.copies, id...)
		b.texts[len(b.texts)-1] = b.copies[len(b.copies)-len(id):]
	}
	return token
}

func (b *idBatch) ofNumber(value uint64) uint32 {
	if value < textID {
		return uint32(value)
	}
	return b.ofDigits(value)
}

func (b *idBatch) ofDigits(value uint64) uint32 {
	start := len(b.copies)
	b.copies = strconv.AppendUint(b.copies, value, 10)
	return b.ofText(b.copies[start:])
}

func (b *idBatch) ofText(id []byte) uint32 {
	b.texts = append(b.texts, id)
	return textID | uint32(len(b.texts)-1)
}

// resolve replaces the provisional tokens in columns by those of the table.
func (b *idBatch) resolve(table *idTable, columns ...[]uint32) {
	if len(b.texts) == 0 {
		return
	}
	tokens := b.lookUp(table)
	for _, column := range columns {
		for i, token := range column {
			if token >= textID {
				column[i] = tokens[token-textID]
			}
		}
	}
}

// lookUp returns the token of each text held, and empties b.
func (b *idBatch) lookUp(table *idTable) []uint32 {
	b.tokens = append(b.tokens[:0], make([]uint32, len(b.texts))...)
	for i, text := range b.texts {
		hash := maphash.Bytes(table.seed, text)
		b.byShard[hash%shards] = append(b.byShard[hash%shards], hashedID{hash, uint32(i)})
	}
	// A busy shard is left for the second round, when its holder has moved on.
	for round := range 2 {
		for s, wanted := range &b.byShard {
			shard := &table.shards[s]
			if len(wanted) == 0 || round == 0 && !shard.TryLock() {
				continue
			}
			if round == 1 {
				shard.Lock()
			}
			shard.intern(table.seed, uint32(s), wanted, b)
			shard.Unlock()
			b.byShard[s] = wanted[:0]
		}
	}
	b.texts, b.copies = b.texts[:0], b.copies[:0]
	return b.tokens
}

func (s *idShard) intern(seed maphash.Seed, shard uint32, wanted []hashedID, b *idBatch) {
	const run = 64
	for len(wanted) > 0 {
		if 2*(int(s.count)+run) > len(s.slots) {
			s.grow(seed)
		}
		next := wanted[:min(run, len(wanted))]
		wanted = wanted[len(next):]
		s.prefetch(next)
		for _, id := range next {
			b.tokens[id.index] = textID | s.number(id.hash, b.texts[id.index])<<shardBits | shard
		}
	}
}

// prefetch loads the slots and then the entries that a run will need. These
// loads do not depend on one another, so the processor overlaps their misses.
func (s *idShard) prefetch(ids []hashedID) {
	var slots [64]uint64
	mask, touched := uint64(len(s.slots)-1), s.touched
	for i, id := range ids {
		slots[i] = s.slots[id.hash>>shardBits&mask]
	}
	for _, slot := range slots[:len(ids)] {
		if offset := slot & offsetMask; offset+prefetchSpan < uint64(len(s.entries)) {
			touched += s.entries[offset] + s.entries[offset+prefetchSpan]
		}
	}
	s.touched = touched
}

func (s *idShard) number(hash uint64, text []byte) uint32 {
	mask := uint64(len(s.slots) - 1)
	for i := hash >> shardBits & mask; ; i = (i + 1) & mask {
		slot := s.slots[i]
		if slot == 0 {
			s.slots[i] = hash&^offsetMask | uint64(len(s.entries)+1)
			s.entries = binary.LittleEndian.AppendUint32(s.entries, s.count)
			s.entries = binary.LittleEndian.AppendUint32(s.entries, uint32(len(text)))
			s.entries = append(s.entries, text...)
			s.count++
			return s.count - 1
		}
		if (slot^hash)&^offsetMask == 0 {
			if number, known := s.entry(int(slot&offsetMask - 1)); bytes.Equal(known, text) {
				return number
			}
		}
	}
}

func (s *idShard) entry(offset int) (number uint32, text []byte) {
	header := binary.LittleEndian.Uint64(s.entries[offset:])
	return uint32(header), s.entries[offset+entryHeader:][:header>>32]
}

// each visits the entries in the order of their numbers.
func (s *idShard) each(visit func(offset int, text []byte)) {
	for offset := 0; offset < len(s.entries); {
		_, text := s.entry(offset)
		visit(offset, text)
		offset += entryHeader + len(text)
	}
}

func (s *idShard) grow(seed maphash.Seed) {
	s.slots = memory.Make[uint64](1 << max(8, bits.Len(uint(len(s.slots)))))
	mask := uint64(len(s.slots) - 1)
	s.each(func(offset int, text []byte) {
		hash := maphash.Bytes(seed, text)
		i := hash >> shardBits & mask
		for s.slots[i] != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = hash&^offsetMask | uint64(offset+1)
	})
}
