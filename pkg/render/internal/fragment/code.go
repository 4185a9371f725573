package fragment

import (
	"cmp"
	mathbits "math/bits"
	"slices"
	"sync"
)

// These come from RFC 1951, but for maxMatch: longer matches are too rare to
// deserve room in every page's header.
const (
	minMatch, maxMatch = 3, 34
	window             = 32 << 10

	endOfBlock      = 256
	firstLength     = 257
	lengthSymbols   = 16
	distanceSymbols = 30
)

// usualDistanceBits is about what the distance of a back-reference takes.
const usualDistanceBits = 11

// A code is the two Huffman codes of a block.
type code struct {
	symbols [firstLength + lengthSymbols]bits
	// distances has each distance from 1 up, with its extra bits.
	distances [window]shortBits
	// header starts a zlib stream and its only block, which declares the codes.
	header      []byte
	afterHeader cursor
}

// pageCode has every symbol, so it can write any page. Its weights are about how
// often each comes in a hundred bingo sheets. Bytes of one sort have one weight,
// since the header is shorter for runs of equal lengths.
var pageCode = sync.OnceValue(func() *code {
	weights := slices.Repeat([]int{8}, firstLength+lengthSymbols)
	for _, sort := range []struct {
		bytes  string
		weight int
	}{
		{"\x00", 15000}, {"012345", 6000}, {"6789 -.", 3300}, {"BCDEFGHIJKLMNOPQRSTUVWXYZ/\n()cdefghijklmnopqr", 200},
	} {
		for _, c := range sort.bytes {
			weights[c] = sort.weight
		}
	}
	copy(weights[endOfBlock:], []int{100, 8, 2600, 8, 3000, 800, 8, 800, 200, 600, 6000, 200, 3300, 3000, 8, 8, 8})
	symbols := huffman(weights)
	distances := huffman([]int{1, 1, 1, 1, 1, 1, 1, 16, 128, 400, 200, 200, 400, 64, 100, 32, 128, 64, 64, 32, 128, 8, 8, 8, 2, 2, 2, 2, 2, 2})

	c := &code{symbols: [firstLength + lengthSymbols]bits(symbols)}
	for i := range c.distances {
		symbol, extra := split(uint(i), 1)
		c.distances[i] = distances[symbol].then(extra).short()
	}
	c.header, c.afterHeader = header(slices.Concat(symbols, distances))
	return c
})

func (c *code) length(length int) bits {
	symbol, extra := split(uint(length-minMatch), 2)
	return c.symbols[firstLength+symbol].then(extra)
}

// split writes n as deflate does: a symbol for its magnitude and for so many bits
// after the highest, and the rest as they are.
func split(n uint, precision int) (symbol uint, extra bits) {
	count := uint(max(mathbits.Len(n)-1-precision, 0)) % 64
	return count<<precision + n>>count, bits{uint64(n) & (1<<count - 1), count}
}

// huffman returns the canonical Huffman code of each symbol that has a weight.
func huffman(weights []int) []bits {
	type tree struct {
		weight  int
		symbols []int
	}
	var trees []tree
	for symbol, weight := range weights {
		if weight > 0 {
			trees = append(trees, tree{weight, []int{symbol}})
		}
	}
	codes := make([]bits, len(weights))
	for len(trees) > 1 {
		slices.SortStableFunc(trees, func(a, b tree) int { return cmp.Compare(a.weight, b.weight) })
		merged := tree{trees[0].weight + trees[1].weight, slices.Concat(trees[0].symbols, trees[1].symbols)}
		for _, symbol := range merged.symbols {
			codes[symbol].count++
		}
		trees = append(trees[2:], merged)
	}
	const longest = 15
	for count, next := uint(1), uint64(0); count <= longest; count, next = count+1, next*2 {
		for symbol := range codes {
			if codes[symbol].count == count {
				codes[symbol].value = mathbits.Reverse64(next) >> (64 - count)
				next++
			}
		}
	}
	return codes
}

// header declares codes by their lengths, which have a Huffman code of their own.
func header(codes []bits) (buffer []byte, at cursor) {
	const repeat, leastRepeats, mostRepeats = 16, 3, 6
	type entry struct {
		symbol uint
		extra  bits
	}
	order := []int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	entries, weights := []entry{}, make([]int, len(order))
	for i := 0; i < len(codes); {
		run := 0
		for i > 0 && run < mostRepeats && i+run < len(codes) && codes[i+run].count == codes[i-1].count {
			run++
		}
		next := entry{repeat, bits{uint64(run - leastRepeats), 2}}
		if run < leastRepeats {
			next, run = entry{symbol: codes[i].count}, 1
		}
		entries, i = append(entries, next), i+run
		weights[next.symbol]++
	}

	const zlibHeader, lastDynamicBlock = 0x0178, 0b101
	buffer, lengths := make([]byte, len(codes)), huffman(weights)
	for _, field := range []bits{{zlibHeader, 16}, {lastDynamicBlock, 3}, {lengthSymbols, 5}, {distanceSymbols - 1, 5}, {uint64(len(order) - 4), 4}} {
		at = at.write(buffer, field)
	}
	for _, symbol := range order {
		at = at.write(buffer, bits{uint64(lengths[symbol].count), 3})
	}
	for _, e := range entries {
		at = at.write(buffer, lengths[e.symbol].then(e.extra))
	}
	return buffer[:at.bytes], at
}
