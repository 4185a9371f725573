package bingo

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/jobs"
)

// sameOriginal reports whether two orders declare, or are, the same first order of
// their cards. Names are used again, so its date and seed must agree too.
func (o *storedOrder) sameOriginal(other *storedOrder) bool {
	a, b := o.declareReissue(), other.declareReissue()
	return a.Original == b.Original && a.Date.Equal(b.Date) && o.order.Seed == other.order.Seed
}

// A modelOf maps a reissue to the audited order that it must equal. The cards of
// such a reissue are not counted a second time.
type modelOf map[*storedOrder]*storedOrder

// findModels prefers the original, and else takes the first of its reissues. A copy
// of an order's folder declares nothing, and so gets no model.
func findModels(audited []*storedOrder) modelOf {
	models := modelOf{}
	for i, order := range audited {
		isCopy := slices.ContainsFunc(audited[:i], func(earlier *storedOrder) bool {
			return earlier.order.Name == order.order.Name && earlier.order.Date.Equal(order.order.Date)
		})
		if order.Reissue == nil || order.Proof || isCopy {
			continue
		}
		model := slices.IndexFunc(audited, func(other *storedOrder) bool { return other.Reissue == nil && other.sameOriginal(order) })
		if model < 0 {
			model = slices.IndexFunc(audited[:i], func(other *storedOrder) bool { return !other.Proof && other.sameOriginal(order) })
		}
		if model >= 0 {
			models[order] = audited[model]
		}
	}
	return models
}

// auditSource compares supplied cards with their model, which may be nil, and with the
// checksum that they came with.
func (o *storedOrder) auditSource(ctx context.Context, model *storedOrder) error {
	if model != nil && model.numbers() != o.numbers() {
		return fmt.Errorf("%s: it is declared a reissue of order %s, but has cards %d to %d and not %d to %d", o.files.Locate(jobs.OrderFile),
			o.Reissue.Original, o.numbers().First, o.numbers().Last, model.numbers().First, model.numbers().Last)
	}
	hash, own, modelled := sha256.New(), cardReader{order: o}, cardReader{order: model}
	var numbers []byte
	for i := 1; i <= o.cardCount(); i++ {
		card, err := own.read(ctx, i)
		if err != nil {
			return err
		}
		numbers = card.Squares.AppendNumbers(numbers[:0])
		hash.Write(numbers)
		if model == nil {
			continue
		}
		if want, err := modelled.read(ctx, i); err != nil {
			return err
		} else if want.Face != card.Face {
			return o.fault(i, "it differs from that card of order %s, and a reissue must not", model.order.Name)
		}
	}
	if jobs.Digest(hex.EncodeToString(hash.Sum(nil))) != o.order.Inputs[cardsInput] {
		return fmt.Errorf("%s: the order's cards are not those that it took from %s", o.files.Locate(jobs.OrderFile), o.sourceName())
	}
	return nil
}

func (o *storedOrder) origin(model *storedOrder) Origin {
	origin := Origin{Order: o.order.Name, ReissueOf: jobs.Name(o.reissueOf()), Perm: o.importedFrom()}
	if model != nil {
		origin.ComparedWith = model.order.Name
	}
	return origin
}
