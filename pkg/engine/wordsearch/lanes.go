package wordsearch

// A lane is where [Even] wants a word: a direction and, unless that is diagonal, a
// row or a column. Free slots are commoner at the edges, so choosing among all of
// them, however fairly, would send words there.
type lane struct {
	direction Direction
	// line counts rows or columns from 0.
	line int
	// tries is how often the word has needed a place.
	tries int
}

const (
	// triesPerLine is how many tries widen a lane by a line on each side.
	triesPerLine = 12
	// mostLaneTries is when a word gives up its lane, and may go anywhere.
	mostLaneTries = 48
)

// drawLanes deals the directions in turn, so that the long words have different ones.
func (s *search) drawLanes() {
	directions := s.spec.Directions
	s.lanes = make([]lane, len(s.words))
	var deal []int
	for _, word := range s.queue {
		if len(deal) == 0 {
			deal = s.random.Perm(len(directions))
		}
		direction, lines := directions[deal[0]], s.size.Rows
		if compass[direction].right == 0 {
			lines = s.size.Columns
		}
		s.lanes[word], deal = lane{direction: direction, line: s.random.IntN(lines)}, deal[1:]
	}
}

func (s *search) keepsLane(word int) bool {
	return s.lanes != nil && s.lanes[word].tries < mostLaneTries
}

func (s *search) slotInLane(word int) (slot, bool) {
	before := s.spent - turnEffort
	defer func() { s.laneEffort += s.spent - before }()
	l := &s.lanes[word]
	in, slack := s.starts(len(s.words[word]), l.direction), l.tries/triesPerLine
	l.tries++
	first := max(0, l.line-slack)
	switch step := compass[l.direction]; {
	case step.down == 0:
		in.corner, in.rows = in.corner+first*s.stride, max(0, min(in.rows, l.line+slack+1)-first)
	case step.right == 0:
		in.corner, in.columns = in.corner+first, max(0, min(in.columns, l.line+slack+1)-first)
	}
	if at, found := s.freeSlot(word, in); found {
		return at, true
	}
	s.regions = append(s.regions[:0], in)
	return s.cheapestSlot(word, s.regions)
}
