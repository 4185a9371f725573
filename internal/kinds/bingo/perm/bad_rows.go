package perm

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/phrase"
)

// mostRowsNamed lets a file with a few slips be mended in one go.
const mostRowsNamed = 5

// badRows gathers the rows that are not cards.
type badRows struct {
	named []error
	count int
}

func (b *badRows) add(err error) {
	if b.count++; b.count <= mostRowsNamed {
		b.named = append(b.named, err)
	}
}

// err has a line for each row that it names, or is nil.
func (b *badRows) err() error {
	switch all := errors.Join(b.named...); {
	case b.count == 0:
		return nil
	case b.count == 1:
		return fmt.Errorf("%w; correct the row, or delete it", all)
	case b.count <= mostRowsNamed:
		return fmt.Errorf("%w; correct these %d rows, or delete them", all, b.count)
	default:
		return fmt.Errorf("%w; correct these rows and %s more, or delete them", all, phrase.Grouped(b.count-mostRowsNamed))
	}
}
