package collector

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// addBorrowed adds the files of earlier orders to a submission's inputs.
func (in intake) addBorrowed(ctx context.Context, sub *wire.Submission) error {
	for _, input := range slices.Sorted(maps.Keys(sub.Borrowed)) {
		file := sub.Borrowed[input]
		if err := file.Order.Validate(); err != nil {
			return badRequest(err)
		}
		source, err := loadOrder(ctx, in.store, file.Order)
		if err != nil {
			return err
		}
		if source.manifest == nil {
			return badRequest(fmt.Errorf("order %s is not complete, so its %s cannot be used; complete it first", file.Order, file.Path))
		}
		listed := slices.IndexFunc(source.manifest.Files, func(f jobs.File) bool { return f.Path == file.Path })
		if listed < 0 || path.Base(file.Path) != file.Path {
			return badRequest(fmt.Errorf("the %s order %s has no file %.80q; name an order of the same kind", source.Kind, file.Order, file.Path))
		}
		key := orders.FileKey(file.Order, file.Path)
		data, err := in.store.Read(ctx, key)
		digest := source.manifest.Files[listed].SHA256
		if errors.Is(err, fs.ErrNotExist) || err == nil && jobs.DigestOf(data) != digest {
			return badRequest(fmt.Errorf("%s is missing or has changed since its order was completed; restore it", in.store.Locate(key)))
		}
		if err != nil {
			return err
		}
		addInput(sub, input, data)
	}
	return nil
}

func addInput(sub *wire.Submission, name jobs.InputName, data []byte) {
	if sub.Order.Inputs == nil {
		sub.Order.Inputs = map[jobs.InputName]jobs.Digest{}
	}
	sub.Inputs[name], sub.Order.Inputs[name] = data, jobs.DigestOf(data)
}
