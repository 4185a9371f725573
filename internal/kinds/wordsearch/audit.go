package wordsearch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// A gridSum tells grids apart by more bits than the collector's keys.
type gridSum [16]byte

// An origin is where a grid was first seen.
type origin struct {
	order  *orders.Order
	puzzle int
}

// Findings are what an audit measured of each order.
type Findings []OrderFindings

// Kind names the kind that was audited.
func (Findings) Kind() jobs.KindName { return kindName }

// OrderFindings are what an audit measured of one order.
type OrderFindings struct {
	Order   jobs.Name `json:"order"`
	Puzzles int       `json:"puzzles"`
	Words   int       `json:"words"`
	// HadInputs is false for a copy of the order's folder alone. Then each list is
	// taken from its first puzzle, and only the built-in words are blocked.
	HadInputs bool `json:"had_inputs"`
	// Pages counts those of the book and of its key or cover, if the final files were read back.
	Pages int `json:"pages"`
}

// Audit solves every puzzle again, checks that no grid occurs twice among the
// orders, and reads the book and the text files back. The error is the first fault.
func Audit(ctx context.Context, audited []*orders.Order, coverage orders.Coverage) (findings Findings, _ error) {
	seen := map[gridSum]origin{}
	for _, order := range audited {
		a, err := newAuditor(ctx, order, seen)
		if err != nil {
			return findings, err
		}
		if a.Book != nil && coverage != orders.DataOnly {
			a.printed = make([][]storedPuzzle, len(a.Lists))
		}
		for i, share := range a.shares() {
			if err := a.checkBatch(ctx, i+1, share); err != nil {
				return findings, err
			}
		}
		pages, err := a.checkFinalFiles(ctx, coverage)
		if findings = append(findings, OrderFindings{order.Name, a.puzzles, a.answers, a.hasInputs, pages}); err != nil {
			return findings, err
		}
	}
	return findings, nil
}

// An auditor checks one order.
type auditor struct {
	parameters
	order     *orders.Order
	hasInputs bool
	// lists holds what is known of each.
	lists   []knownList
	blocked []string
	seen    map[gridSum]origin
	// printed gathers the puzzles of each list. It is nil if no book is to be read.
	printed [][]storedPuzzle
	// hasReplacedGrids is set once the manifest has said so.
	hasReplacedGrids bool

	puzzles, answers int
}

func newAuditor(ctx context.Context, order *orders.Order, seen map[gridSum]origin) (*auditor, error) {
	p, err := readParameters(order.Order)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", order.Locate(jobs.OrderFile), err)
	}
	a := &auditor{parameters: p, order: order, lists: make([]knownList, len(p.Lists)), blocked: p.Language.Offensive(), seen: seen}
	for i, list := range p.Lists {
		if a.lists[i].message, _, err = spellMessage(p.Language, list.Message); err != nil {
			return nil, fmt.Errorf("%s: %w", order.Locate(jobs.OrderFile), err)
		}
	}
	inputs, err := order.ReadInputs(ctx)
	if errors.Is(err, orders.ErrNoInput) {
		return a, nil
	}
	if err != nil {
		return nil, err
	}
	specs, err := p.specs(inputs)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", order.Locate(jobs.OrderFile), err)
	}
	for i, spec := range specs {
		a.lists[i].learn(spec)
	}
	a.hasInputs, a.blocked = true, append(a.blocked, specs[0].Blocked...)
	return a, nil
}

func (a *auditor) checkBatch(ctx context.Context, batch int, share share) error {
	name := jobs.BatchFile(batch, dataExtension)
	file, err := a.order.Read(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: the file is missing, so its puzzles cannot be solved", a.order.Locate(name))
	}
	if err != nil {
		return err
	}
	lines := 0
	for line := range bytes.Lines(file) {
		if err := ctx.Err(); err != nil {
			return err
		}
		lines, a.puzzles = lines+1, a.puzzles+1
		if lines > share.count {
			return fmt.Errorf("%s:%d: the batch should end after %s", a.order.Locate(name), lines, phrase.Counted(share.count, "puzzle"))
		}
		if err := a.checkPuzzle(ctx, line, share.list); err != nil {
			return fmt.Errorf("%s:%d: puzzle %d: %w", a.order.Locate(name), lines, a.puzzles, err)
		}
	}
	if lines < share.count {
		return fmt.Errorf("%s: puzzle %d is missing", a.order.Locate(name), a.puzzles+1)
	}
	return nil
}

func (a *auditor) checkPuzzle(ctx context.Context, line []byte, list int) error {
	var puzzle storedPuzzle
	if err := json.Unmarshal(line, &puzzle); err != nil {
		return err
	}
	want := a.Lists[list]
	switch {
	case puzzle.Puzzle != a.puzzles:
		return fmt.Errorf("it is numbered %d", puzzle.Puzzle)
	case puzzle.Title != want.Title:
		return fmt.Errorf("it is titled %.80q and should be %q", puzzle.Title, want.Title)
	case len(puzzle.Grid) != want.Rows || slices.ContainsFunc(puzzle.Grid, func(row string) bool { return utf8.RuneCountInString(row) != want.Columns }):
		return fmt.Errorf("its grid is not %d × %d", want.Columns, want.Rows)
	case puzzle.Message != want.Message:
		return fmt.Errorf("its message is %.80q and should be %q", puzzle.Message, want.Message)
	case len(puzzle.Words) != a.wordsEach(want):
		return fmt.Errorf("it has %s and should have %d", phrase.Counted(len(puzzle.Words), "word"), a.wordsEach(want))
	}
	if err := cmp.Or(a.checkOutline(puzzle.Grid, list), a.checkWords(ctx, puzzle.Words, list)); err != nil {
		return err
	}
	if err := puzzle.checkAnswers(a.blocked); err != nil {
		return err
	}
	if err := puzzle.checkMessage(a.lists[list].message); err != nil {
		return err
	}
	a.answers += len(puzzle.Words)

	sum := sha256.Sum256([]byte(strings.Join(puzzle.Grid, "\n")))
	key := gridSum(sum[:len(gridSum{})])
	if first, repeated := a.seen[key]; repeated {
		return fmt.Errorf("its grid repeats puzzle %d of order %s", first.puzzle, first.order.Name)
	}
	a.seen[key] = origin{a.order, a.puzzles}
	if a.printed != nil {
		a.printed[list] = append(a.printed[list], a.asPrinted(puzzle))
	}
	return nil
}

// checkFinalFiles returns the number of pages that it read, if all files are right.
func (a *auditor) checkFinalFiles(ctx context.Context, coverage orders.Coverage) (total int, _ error) {
	if a.printed == nil {
		return 0, nil
	}
	wanted := a.wanted(a.printed, a.order.Date)
	for _, file := range a.finalFiles() {
		err := a.order.Check(ctx, file, func(data []byte) error {
			pages, err := wanted.check(ctx, file, data, coverage)
			if file == bookFile {
				wanted.bookPages = pages
			}
			total += pages
			return err
		})
		if err != nil {
			return 0, err
		}
	}
	return total, nil
}
