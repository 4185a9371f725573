package reply

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"net/http"
	"path"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// contentTypes does not depend on the machine, as [mime.TypeByExtension] does.
var contentTypes = map[string]string{
	".pdf": "application/pdf", ".zip": "application/zip", ".json": "application/json", ".jsonl": "application/jsonl",
	".csv": "text/csv; charset=utf-8", ".txt": "text/plain; charset=utf-8", ".xml": "application/xml", ".yaml": "application/yaml",
}

// attach has a browser save the answer, and never show it as a page of the console.
func attach(w http.ResponseWriter, name string) {
	w.Header().Set("Content-Type", cmp.Or(contentTypes[path.Ext(name)], "application/octet-stream"))
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// File sends a file to be saved.
func File(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	attach(w, name)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(data))
}

// OrderFile sends one of an order's files, with the order's name before its own.
func OrderFile(w http.ResponseWriter, r *http.Request, order app.Order, name string) error {
	data, err := order.ReadFile(r.Context(), name)
	if err == nil {
		File(w, r, fmt.Sprintf("%s-%s", order.Name(), name), data)
	}
	return err
}

// Export streams an order's files for an audience as a zip archive. After a fault in
// the middle it breaks the connection, so that no client takes a part for the whole.
func Export(w http.ResponseWriter, r *http.Request, in *app.Installation, name jobs.Name, audience app.Audience) error {
	ctx := r.Context()
	order, err := in.CompleteOrder(ctx, name)
	if err != nil {
		return err
	}
	export, err := in.Export(ctx, order, audience)
	if err != nil {
		return err
	}
	attach(w, fmt.Sprintf("%s-%s.zip", name, audience))
	sent := &startTracker{Writer: w}
	if _, err = export.WriteZip(ctx, sent); err != nil && sent.begun {
		if ctx.Err() == nil {
			zerolog.Ctx(ctx).Error().Err(err).Msg("a download was broken off")
		}
		panic(http.ErrAbortHandler)
	} else if err != nil {
		w.Header().Del("Content-Disposition")
	}
	return err
}

// A startTracker tells whether anything has been written.
type startTracker struct {
	io.Writer
	begun bool
}

func (w *startTracker) Write(data []byte) (int, error) {
	w.begun = true
	return w.Writer.Write(data)
}

// Reprint sends bingo sheets again, exactly as they were.
func Reprint(w http.ResponseWriter, r *http.Request, order app.Order, selection bingo.Selection) error {
	reprint, err := order.Reprint(r.Context(), selection)
	if err == nil {
		File(w, r, fmt.Sprintf("%s-reprint.pdf", order.Name()), reprint.PDF)
	}
	return err
}

// SavedOrder sends a request as an order file, in an archive if it has files of its own.
func SavedOrder(w http.ResponseWriter, r *http.Request, tirada app.App, name jobs.Name, request app.Request) error {
	saved, err := tirada.SaveRequest(r.Context(), name, request)
	if err == nil {
		File(w, r, saved.Name, saved.Data)
	}
	return err
}
