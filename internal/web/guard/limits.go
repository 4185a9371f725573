package guard

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/web/reply"
)

// A Load says what a route costs, and so which limits hold for it.
type Load int

const (
	// Light is for what is answered from memory or a few small files. It has no limit but its body's.
	Light Load = iota
	// Upload is for a request that may carry files, and has them read: an order or its preview.
	Upload
	// Work is for what keeps a core busy, such as an audit or a reprint.
	Work
	// Download is for what holds a stored file in memory while a client takes it.
	Download
	// Brief is for what keeps a core busy for a moment while a person waits, such as a move
	// in a game. It does not queue behind Work.
	Brief
)

const (
	// MaxUpload holds the largest pack, or the artwork of a whole book.
	MaxUpload = 160 << 20
	// MaxBody is for every other request.
	MaxBody = 1 << 20

	// Uploads share uploadBytes, and each counts as at least leastUpload: eight small ones
	// at once, or two of the largest.
	uploadBytes = 2 * MaxUpload
	leastUpload = uploadBytes / 8
	// These count the requests that run at once.
	maxWork      = 4
	maxDownloads = 16
	maxBrief     = 16

	// turnLimit is how long a request waits for its turn.
	turnLimit = 2 * time.Second
)

// Limits bounds the requests that the pages and the API answer at once.
type Limits struct{ free map[Load]*semaphore.Weighted }

// NewLimits returns limits with nothing running.
func NewLimits() Limits {
	return Limits{map[Load]*semaphore.Weighted{
		Upload: semaphore.NewWeighted(uploadBytes), Work: semaphore.NewWeighted(maxWork), Download: semaphore.NewWeighted(maxDownloads),
		Brief: semaphore.NewWeighted(maxBrief),
	}}
}

// Admit bounds a request's body, and waits a moment for its turn. The caller calls done
// once it has answered.
func (l Limits) Admit(w http.ResponseWriter, r *http.Request, load Load) (done func(), _ error) {
	most, weight := int64(MaxBody), int64(1)
	if load == Upload {
		if most, weight = MaxUpload, max(r.ContentLength, leastUpload); r.ContentLength < 0 {
			weight = MaxUpload
		}
	}
	if r.ContentLength > most {
		return nil, TooLarge(most)
	}
	r.Body = http.MaxBytesReader(w, r.Body, most)
	free := l.free[load]
	if free == nil {
		return func() {}, nil
	}
	ctx, cancel := context.WithTimeout(r.Context(), turnLimit)
	defer cancel()
	if free.Acquire(ctx, weight) != nil {
		return nil, reply.Refuse(http.StatusTooManyRequests, "the console is busy with as many such requests as it takes at once; try again in a moment")
	}
	return func() { free.Release(weight) }, nil
}

// TooLarge is the error for a body over a limit in bytes.
func TooLarge(limit int64) error {
	return reply.Refuse(http.StatusRequestEntityTooLarge, "the request is larger than the limit of %d MiB; send fewer or smaller files", limit>>20)
}
