package night

import (
	"encoding/json"
	"fmt"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
)

// format is that of the entries. It changes whenever an older release would misread one.
const format = 1

// An entry is an event as a stored file has it.
type entry struct {
	Format int `json:"format"`
	// ID is random. It lets a writer know its own entry, and chains the entries so that
	// none of another night can pass for one of this.
	ID       string `json:"id"`
	Previous string `json:"previous,omitzero"`
	Event
}

// decodeEntry returns an error that matches [orders.ErrNewer] or [orders.ErrDamaged].
func decodeEntry(data []byte) (e entry, err error) {
	var version struct {
		Format int `json:"format"`
	}
	header, parts, err := frame.Decode[json.RawMessage](data)
	if err == nil {
		err = json.Unmarshal(header, &version)
	}
	switch {
	case err != nil:
	case version.Format > format:
		return entry{}, fmt.Errorf("the entry has format %d: %w", version.Format, orders.ErrNewer)
	case version.Format != format || len(parts) > 0:
		err = fmt.Errorf("it is no entry of format %d", format)
	default:
		err = json.Unmarshal(header, &e)
	}
	if err != nil {
		return entry{}, asDamage(err)
	}
	return e, nil
}

// asDamage keeps only the text of a cause, which may otherwise pass for a user's mistake.
func asDamage(cause error) error {
	return fmt.Errorf("%s; restore the night from a backup: %w", cause.Error(), orders.ErrDamaged)
}

// add applies the entry that follows the night's last.
func (n *Night) add(e entry) error {
	if e.ID == "" || e.Previous != n.lastID {
		return fmt.Errorf("it does not follow entry %d of this night", len(n.Steps))
	}
	if n.lastID = e.ID; len(n.Steps) == 0 {
		n.firstID = e.ID
	}
	return n.apply(e.Event)
}
