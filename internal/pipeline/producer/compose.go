package producer

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// Choices are what a user says of an order, whatever its kind.
type Choices struct {
	// Name comes from [FreshName] if the user gave none.
	Name jobs.Name
	// Seed is empty if the user gave none.
	Seed   engine.Seed
	Window orders.Window
}

// Compose turns a kind's draft into an order, and checks it as the collector will.
func Compose(kind jobs.Kind, draft jobs.Draft, choices Choices) (wire.Submission, error) {
	if err := choices.Name.Validate(); err != nil {
		return wire.Submission{}, problem.In("order", err)
	}
	if err := choices.Window.Validate(); err != nil {
		return wire.Submission{}, problem.In("window", err)
	}
	// JSON would change such bytes, and two seeds would become one.
	if !utf8.ValidString(string(choices.Seed)) {
		return wire.Submission{}, problem.Invalid("seed", "{seed} is not UTF-8 text; use letters and digits")
	}
	date, err := orderDate()
	if err != nil {
		return wire.Submission{}, err
	}
	order := jobs.Order{
		Format: jobs.Format, Name: choices.Name + jobs.Name(draft.NameSuffix), Kind: kind.Name(), Engine: max(draft.Engine, 1),
		Seed: cmp.Or(choices.Seed, draft.DefaultSeed, freshSeed()), Date: date,
		Registry: draft.Registry, Parameters: draft.Parameters, Inputs: map[jobs.InputName]jobs.Digest{},
	}
	for name, data := range draft.Inputs {
		order.Inputs[name] = jobs.DigestOf(data)
	}
	kinds := catalogue.Catalogue{kind}
	if _, err = kinds.Plan(order, draft.Inputs); err == nil && choices.Seed != "" {
		err = kinds.CheckChosenSeed(order)
	}
	if err != nil {
		return wire.Submission{}, err
	}
	return wire.Submission{Order: order, SeedGiven: choices.Seed != "", Window: choices.Window, Borrowed: draft.Borrowed, Inputs: draft.Inputs}, nil
}

// FreshName returns a name such as "bingo-261225-k3f7x2", short enough to print
// on a card. It has 30 random bits for each day.
func FreshName(kind jobs.KindName) jobs.Name {
	return jobs.Name(fmt.Sprintf("%s-%s-%s", kind, time.Now().Format("060102"), strings.ToLower(rand.Text()[:6])))
}

func freshSeed() engine.Seed {
	var bits [32]byte
	rand.Read(bits[:]) // It never fails.
	return engine.Seed(hex.EncodeToString(bits[:]))
}

// orderDate follows reproducible-builds.org's SOURCE_DATE_EPOCH.
func orderDate() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Now().UTC().Truncate(time.Second), nil
	}
	const endOfYear9999 = 253402300799
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil || seconds < 0 || seconds > endOfYear9999 {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is %.40q; give the seconds since 1970, as in 1767225600, or unset it", epoch)
	}
	return time.Unix(seconds, 0).UTC(), nil
}
