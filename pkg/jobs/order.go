package jobs

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/tirada/tirada/pkg/engine"
)

// Format is the version of the stored files that this release writes.
const Format = 1

// An Order is what a user asks for, as stored in order.json.
type Order struct {
	Format int         `json:"format"`
	Name   Name        `json:"order"`
	Kind   KindName    `json:"kind"`
	Engine int         `json:"engine"`
	Seed   engine.Seed `json:"seed"`
	// Date is the only time that may reach a result.
	Date time.Time `json:"date"`
	// Registry is empty for an order that has a registry of its own.
	Registry Name `json:"registry,omitempty"`
	// Parameters is a JSON object that only the kind understands.
	Parameters json.RawMessage `json:"parameters"`
	// Inputs identifies the files that came with the order.
	Inputs map[InputName]Digest `json:"inputs,omitempty"`
}

// ErrUnknownParameter means that an order has a parameter which its kind does
// not know in this release. A later release may.
var ErrUnknownParameter = errors.New("unknown parameter")

// Parameters decodes an order's parameters. An unknown key is an
// [ErrUnknownParameter], since ignoring it would give other results than the
// user asked for.
func Parameters[P any](order Order) (P, error) {
	var parameters P
	decoder := json.NewDecoder(bytes.NewReader(order.Parameters))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&parameters)
	if err == nil {
		return parameters, nil
	}
	// The decoder has no error value for an unknown key.
	if key, unknown := strings.CutPrefix(err.Error(), "json: unknown field "); unknown {
		err = fmt.Errorf("%w %s", ErrUnknownParameter, key)
	}
	return parameters, fmt.Errorf("parameters of order %s: %w", order.Name, err)
}

// An InputName says what part a file plays in an order, such as "logo".
type InputName string

// Inputs holds the content of the files that come with an order.
type Inputs map[InputName][]byte

// A Digest is a SHA-256 sum in lower-case hexadecimal.
type Digest string

// DigestOf returns the digest of data.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest(hex.EncodeToString(sum[:]))
}

// A Name names an order or a registry. A valid one is safe in a path, an object
// key and a NATS subject.
type Name string

var validName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$`)

// Validate returns an error unless n is 1 to 64 letters, digits, "-" and "_",
// starting with a letter or digit.
func (n Name) Validate() error {
	if validName.MatchString(string(n)) {
		return nil
	}
	// Other commands take an order's folder, so that is often given for its name.
	if last := path.Base(strings.ReplaceAll(string(n), `\`, "/")); validName.MatchString(last) {
		return fmt.Errorf(`%.80q is not a valid name; leave out the folder, as in %s, or write "-" for each slash`, n, last)
	}
	return fmt.Errorf(`%.80q is not a valid name; use up to 64 letters (A-Z, a-z), digits, "-" and "_", starting with a letter or digit`, n)
}
