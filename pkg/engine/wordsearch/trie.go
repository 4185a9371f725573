package wordsearch

// A trie holds the words that may not appear by accident: the listed ones and
// the blocked ones. Node 0 is the root, which also stands for "no such child".
type trie struct {
	width    int
	children []int32 // width entries for each node
	ends     []bool  // by node
}

func newTrie(width int) trie {
	return trie{width: width, children: make([]int32, width), ends: []bool{false}}
}

func (t *trie) child(node int32, letter letterCode) int32 {
	return t.children[int(node)*t.width+int(letter)]
}

func (t *trie) add(word []letterCode) {
	var node int32
	for _, letter := range word {
		if t.child(node, letter) == 0 {
			t.children[int(node)*t.width+int(letter)] = int32(len(t.ends))
			t.children = append(t.children, make([]int32, t.width)...)
			t.ends = append(t.ends, false)
		}
		node = t.child(node, letter)
	}
	t.ends[node] = true
}
